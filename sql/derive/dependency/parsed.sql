-- A row for each word of `parses`.
create temp table parsed as
with listed as (
    select
        passage,
        unnest(parse, recursive := true)  -- noqa: AL03
    from parses
)

select
    -- One number for each word: the passage, then 20 bits each for the sentence and the index.
    (passage << 40) + (sentence::bigint << 20) + index as node,
    if(head = 0, null, node - index + head) as head,
    form,
    lemma,
    pos,
    relation
from listed;
