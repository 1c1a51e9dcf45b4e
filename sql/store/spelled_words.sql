-- Each spelling of each word that may have a lemma, the folded one included.
with words as (
    select * from _osql.words
    where regexp_full_match(word, '\pL[\pL\pM]+')
)

select
    words.word_id,
    words.word,
    others.spelling,
    others.count
from words
inner join _osql.word_spellings as others on words.word = others.word
union all
select
    words.word_id,
    words.word,
    words.word as spelling,
    (words.count - coalesce(sum(others.count), 0))::bigint as count
from words
left join _osql.word_spellings as others on words.word = others.word
group by words.word_id, words.word, words.count;
