-- The dictionary's `entries` that each word of `vocabulary` may stand for. Of several that fold
-- alike, the corpus's commonest spelling is taken, and then an entry in lower case.
with matches as (
    select
        vocabulary.word_id,
        entries.entry,
        if(_osql.lower_case(entries.entry) = vocabulary.spelling, vocabulary.count, 0) as count,
        _osql.lower_case(entries.entry) = entries.entry as is_lower,
        upper(entries.entry) <> entries.entry as has_lower
    from entries
    inner join vocabulary on _osql.fold(replace(entries.entry, $non_joiner, '')) = vocabulary.word
),

best as (
    select * from matches
    qualify
        rank() over (partition by word_id order by count desc, is_lower desc, has_lower desc) = 1
)

select
    word_id,
    list(distinct entry order by entry) as entries
from best
group by word_id;
