-- Rewrites the trees of spaCy's German models, which follow the TIGER treebank, with the labels
-- of its English ones. TIGER hangs the subject and the main verb on the auxiliary, so here the
-- main verb, or the predicate of "sein", takes the auxiliary's place.
create temp table tiger as
select * from parsed
where
    node >> 20 in (
        select marked.node >> 20 from parsed as marked
        where marked.relation in ('sb', 'nk', 'oa', 'oc', 'mo', 'pd', 'cj', 'svp', 'pnc')
    );

delete from parsed
where node in (select tiger.node from tiger);

insert into parsed by name
with recursive auxiliaries as (
    select
        verbs.node,
        min(below.node) as below,
        -- The future has "werden" too, with an infinitive.
        bool_or(verbs.lemma = 'werden' and below.form <> below.lemma) as is_passive
    from tiger as verbs
    inner join tiger as below on verbs.node = below.head
    where
        (verbs.pos = 'AUX' and below.relation = 'oc')
        or (verbs.lemma = 'sein' and below.relation = 'pd' and below.pos <> 'ADP')
    group by verbs.node
),

-- "Ist gefasst worden" has two auxiliaries, one below the other.
descents (node, heir, depth) as (
    select
        node,
        below,
        1
    from auxiliaries
    union all
    select
        descents.node,
        auxiliaries.below,
        descents.depth + 1
    from descents
    inner join auxiliaries on descents.heir = auxiliaries.node
),

heirs as (
    select * from descents
    anti join auxiliaries on descents.heir = auxiliaries.node
),

places as (
    select
        heirs.heir as node,
        arg_max_null(tiger.head, heirs.depth) as head,
        arg_max(tiger.relation, heirs.depth) as relation,
        bool_or(auxiliaries.is_passive) as is_passive
    from heirs
    inner join tiger on heirs.node = tiger.node
    inner join auxiliaries on heirs.node = auxiliaries.node
    group by heirs.heir
),

placed as (
    select
        tiger.* replace (
            if(places.node is null, tiger.head, places.head) as head,
            if(heirs.node is null, coalesce(places.relation, tiger.relation), 'aux') as relation
        )
    from tiger
    left join places on tiger.node = places.node
    left join heirs on tiger.node = heirs.node
),

-- The last conjunct hangs on the conjunction.
attached as (
    select
        placed.* replace (
            if(above.relation = 'cd', above.head, placed.head) as head
        ),
        above.pos as head_pos
    from placed
    left join tiger as above on placed.head = above.node
),

labels (label, relation) as (
    values
    ('sb', 'nsubj'), ('oa', 'obj'), ('oa2', 'obj'), ('og', 'obj'), ('da', 'iobj'),
    ('sbp', 'agent'), ('pd', 'xcomp'), ('oc', 'xcomp'), ('svp', 'separable'), ('ag', 'nmod'),
    ('nk', 'nmod'), ('mnr', 'nmod'), ('rc', 'acl'), ('app', 'appos'), ('par', 'parataxis'),
    ('cj', 'conj'), ('cd', 'cc'), ('ju', 'cc'), ('cp', 'mark'), ('cm', 'mark'), ('pm', 'mark'),
    ('ep', 'expl'), ('ph', 'expl'), ('re', 'ccomp'), ('pnc', 'compound'), ('nmc', 'compound'),
    ('mo', 'advmod'), ('ng', 'advmod'), ('op', 'obl'), ('ams', 'obl'), ('cc', 'obl'),
    ('ac', 'fixed'), ('avc', 'fixed'), ('uc', 'dep')
)

select
    attached.* exclude (head, relation, head_pos),
    coalesce(heirs.heir, attached.head) as head,
    case
        when attached.relation = 'sb' and places.is_passive then 'nsubjpass'
        when attached.pos = 'ADP' and attached.relation in ('mo', 'mnr', 'op', 'pg', 'cvc', 'pd')
            then 'prep'
        when attached.relation <> 'nk' then coalesce(labels.relation, attached.relation)
        -- Every part of a noun phrase is a "noun kernel", so its word class must tell.
        when attached.pos = 'DET' then 'det'
        when attached.head_pos = 'ADP' then 'pobj'
        when attached.pos = 'ADJ' then 'amod'
        when attached.pos = 'NUM' then 'nummod'
        else labels.relation
    end as relation
from attached
left join labels on attached.relation = labels.label
left join heirs on attached.head = heirs.node
left join places on coalesce(heirs.heir, attached.head) = places.node;
