-- Conjuncts share the first one's relation, and conjoined verbs its subject.
-- Passives become actives, and a preposition becomes part of its relation.
create temp table edges as
with recursive chains (node, first_node) as (
    select
        tree.node,
        tree.head
    from tree
    inner join tree as firsts on tree.head = firsts.node
    where tree.relation = 'conj' and firsts.relation <> 'conj'
    union all
    select
        tree.node,
        chains.first_node
    from chains
    inner join tree on chains.node = tree.head
    where tree.relation = 'conj'
),

conjuncts as (
    select
        chains.node,
        chains.first_node,
        tree.head,
        tree.relation,
        coalesce(own.preposition, tree.preposition) as preposition
    from chains
    inner join tree on chains.first_node = tree.node
    inner join tree as own on chains.node = own.node
),

attached as (
    select * from tree
    where relation <> 'conj'
    union all by name
    select * exclude (first_node) from conjuncts
),

subjects as (
    select * from attached
    where relation in ('subj', 'pass')
),

passives as (
    select distinct head as node from words
    where relation in ('auxpass', 'pass')
),

linked as (
    select * from attached
    union all by name
    select
        node,
        first_node as head,
        'conj' as relation
    from conjuncts
    union all by name
    select
        subjects.node,
        conjuncts.node as head,
        if(conjuncts.node in (select node from passives), 'pass', subjects.relation) as relation
    from conjuncts
    inner join subjects on conjuncts.first_node = subjects.head
    anti join subjects as own on conjuncts.node = own.head
)

select
    node,
    head,
    case
        when relation = 'pass' then 'obj'
        when relation = 'agent' then 'subj'
        when preposition = 'by' and head in (select node from passives) then 'subj'
        when preposition is not null and relation in ('prep', 'obl', 'nmod', 'iobj')
            then 'prep_' || preposition
        when relation = 'attr' then 'subj'
        when relation = 'acomp' then 'xcomp'
        else relation
    end as relation
from linked
where
    head is not null
    and relation not in (
        'aux', 'auxpass', 'case', 'cc', 'clf', 'cop', 'dep', 'det', 'expl', 'fixed', 'goeswith',
        'mark', 'meta', 'pcomp', 'preconj', 'predet', 'prt', 'punct', 'reparandum', 'separable'
    );
