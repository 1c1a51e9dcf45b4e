-- Counts features: obj>food reads "my object is food", and obj<eat "I am the object of eat".
--
-- In a row of kind 'feature', `other` is the other term; in a 'spelling', a form of the term.
-- A phrasal verb or a compound is a term beside its words, with the relations of its head.
with phrases as (
    select
        heads.node,
        parts.node as part,
        heads.lemma || ' ' || parts.lemma as term,
        heads.form || ' ' || parts.form as form
    from words as parts
    inner join words as heads on parts.head = heads.node
    where parts.relation = 'prt'
    union all
    select
        heads.node,
        parts.node as part,
        -- Not the first word's lemma: sports car, not sport car.
        parts.form || ' ' || heads.lemma as term,
        parts.form || ' ' || heads.form as form
    from words as parts
    inner join words as heads on parts.head = heads.node
    where parts.relation = 'compound' and parts.node = heads.node - 1 and parts.is_word
    union all
    select
        heads.node,
        parts.node as part,
        heads.form || ' ' || parts.form as term,
        heads.form || ' ' || parts.form as form
    from words as parts
    inner join words as heads on parts.head = heads.node
    where parts.relation = 'flat' and parts.node = heads.node + 1 and parts.is_word
),

units as (
    select
        node,
        lemma as term,
        form
    from words
    where is_word
    union all by name
    select * from phrases
),

contexts as (
    select
        unnest([head, node]) as node,
        unnest([relation || '>', relation || '<']) as relation,
        unnest([node, head]) as other_node
    from edges
)

select
    'feature' as kind,
    units.term,
    contexts.relation,
    others.lemma as other,
    count(*) as count
from contexts
inner join units on contexts.node = units.node
inner join words as others on contexts.other_node = others.node
where others.is_word and units.part is distinct from others.node
group by all
union all by name
select
    'spelling' as kind,
    term,
    form as other,
    count(*) as count
from units
group by all;
