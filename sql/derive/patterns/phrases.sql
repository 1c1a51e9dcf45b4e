-- The spellings of the two-word terms, as first word_id · 2^32 + second word_id.
with spellings as (
    select
        term_id,
        split_part(key, ' ', 1) as first_word,
        split_part(key, ' ', 2) as second_word
    from _osql.forms
    where priority = 1 and len(string_split(key, ' ')) = 2
)

select
    (first_word.word_id::bigint << 32) + second_word.word_id as code,
    spellings.term_id
from spellings
inner join _osql.words as first_word on spellings.first_word = first_word.word
inner join _osql.words as second_word on spellings.second_word = second_word.word
order by code;
