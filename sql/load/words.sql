-- Stages each word's dictionary lemma from `found_lemmas`, then stores the vocabulary.
create temp table dictionary as
select
    vocabulary.word_id,
    vocabulary.word,
    vocabulary.count,
    coalesce(_osql.fold(found_lemmas.lemma), vocabulary.word) as lemma
from vocabulary
left join found_lemmas on vocabulary.word_id = found_lemmas.word_id;

insert into _osql.words
select
    word_id,
    word,
    count,
    min(word_id) over (partition by lemma) as lemma_id
from dictionary
order by word_id;

drop table vocabulary;
