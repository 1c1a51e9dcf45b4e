-- Gives every word its lemma anew, from `found_lemmas`.
update _osql.words as stored
set
    lemma = nullif(found.lemma, stored.word),
    lemma_id = found.lemma_id
from (
    select
        words.word_id,
        coalesce(_osql.fold(found_lemmas.lemma), words.word) as lemma,
        min(words.word_id) over (
            partition by coalesce(_osql.fold(found_lemmas.lemma), words.word)
        ) as lemma_id
    from _osql.words as words
    left join found_lemmas on words.word_id = found_lemmas.word_id
) as found
where stored.word_id = found.word_id;
