-- The contexts and the spellings of the multiword terms.
-- `side` is 0 to 3 for offsets +1, +2, -1 and -2, the order of their text; 4 is a spelling.
with uses as materialized (
    select
        phrases.term_id,
        windows.unit0,
        windows.unit1,
        windows.word2,
        windows.word3,
        windows.unit4,
        windows.unit5
    from windows
    inner join phrases on windows.unit2 = phrases.first_id and windows.unit3 = phrases.second_id
    where windows.wanted2 = 1
),

contexts as (
    select
        term_id,
        unnest([0, 1, 2, 3, 4]) as side,
        unnest([unit4, unit5, unit1, unit0, word2]) as other_id,
        unnest([0, 0, 0, 0, word3]) as second_word_id
    from uses
)

select
    *,
    count(*)::integer as count
from contexts
where other_id >= 0
group by all;
