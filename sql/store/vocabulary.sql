-- Sums `segment_words` into `vocabulary`. Words that have no id yet get the next, in text order.
create temp table vocabulary as
with summed as (
    select
        word,
        sum(count)::bigint as count,
        sum(n_capitals)::bigint as n_capitals
    from segment_words
    group by word
)

select
    coalesce(
        known.word_id,
        $next_word_id - 1 + row_number() over (partition by known.word_id is null order by word)
    )::integer as word_id,
    word,
    summed.count,
    summed.n_capitals,
    stored.word_id is null as is_new
from summed
left join known_words as known using (word)
left join _osql.words as stored using (word)
order by word;
