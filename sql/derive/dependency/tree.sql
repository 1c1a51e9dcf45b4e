-- spaCy hangs a noun on its preposition, and a predicate on "be". Universal Dependencies does
-- the opposite, and so do we: such a function word hands its place to its content word.
create temp table tree as
with prepositions as (
    select
        head as node,
        min(node) as heir
    from words
    where relation = 'pobj'
    group by head
),

copulas as (
    select
        words.head as node,
        arg_min(coalesce(prepositions.heir, words.node), (words.relation = 'prep', words.node))
            as heir
    from words
    inner join words as verbs on words.head = verbs.node
    left join prepositions on words.node = prepositions.node
    anti join words as expletives on verbs.node = expletives.head and expletives.relation = 'expl'
    where
        verbs.lemma = 'be'
        and (words.relation in ('attr', 'acomp') or (words.relation = 'prep' and heir is not null))
    group by words.head
),

heirs as (
    select * from prepositions
    union all
    select * from copulas
    anti join prepositions using (node)
),

-- "In the house" after "be" has two places to inherit, and takes the higher one.
places as (
    select
        heirs.heir as node,
        arg_max_null(words.head, words.lemma = 'be') as head,
        arg_max(words.relation, words.lemma = 'be') as relation,
        min(words.lemma) filter (words.lemma <> 'be') as preposition
    from heirs
    inner join words on heirs.node = words.node
    group by heirs.heir
),

case_markers as (
    select
        words.head as node,
        -- The marker of "such as" is its second word.
        arg_min(if(words.pos = 'ADJ', coalesce(fixed.lemma, words.lemma), words.lemma), words.node)
            as preposition
    from words
    left join words as fixed on words.node = fixed.head and fixed.relation = 'fixed'
    where words.relation = 'case' and words.pos <> 'PART'
    group by words.head
),

moved as (
    select
        words.node,
        if(places.node is null, words.head, places.head) as head,
        coalesce(places.relation, words.relation) as relation,
        coalesce(places.preposition, case_markers.preposition) as preposition
    from words
    anti join heirs on words.node = heirs.node
    left join places on words.node = places.node
    left join case_markers on words.node = case_markers.node
    where
        words.is_word
        -- What modifies a preposition (such as, right after) does not modify its noun.
        and not (
            words.relation in ('amod', 'advmod') and words.head in (select node from prepositions)
        )
)

select moved.* replace (coalesce(heirs.heir, moved.head) as head)
from moved
left join heirs on moved.head = heirs.node;
