-- The contexts and the spellings of the multiword terms, where the old file has not counted them.
with uses as materialized (
    select
        phrases.term_id,
        phrases.old_id is null or (windows.wanted2 | windows.wanted3) & 1 = 1 as is_wanted,
        windows.* exclude (word0, word1, word4, word5, unit2, unit3, wanted2, wanted3)
    from windows
    inner join phrases on windows.unit2 = phrases.first_id and windows.unit3 = phrases.second_id
),

contexts as (
    select
        term_id,
        unnest([0, 1, 2, 3, 4]) as side,
        unnest([unit4, unit5, unit1, unit0, word2]) as other_id,
        unnest([0, 0, 0, 0, word3]) as second_word_id,
        is_wanted or unnest([wanted4, wanted5, wanted1, wanted0, 0]) & 1 = 1 as is_counted
    from uses
)

select
    * exclude (is_counted),
    count(*)::integer as count
from contexts
where other_id >= 0 and is_counted
group by all;
