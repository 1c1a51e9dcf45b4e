-- The words of all shards, numbered in the order of their text.
create temp table vocabulary as
select
    (row_number() over (order by word) - 1)::integer as word_id,
    word,
    sum(count)::bigint as count
from segment_words
group by word
order by word_id;

drop table segment_words;
