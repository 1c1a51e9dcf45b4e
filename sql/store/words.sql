-- Adds `vocabulary` to the stored words, given `found_lemmas` and the `spread` of each word.
update _osql.words as stored
set
    count = stored.count + vocabulary.count,
    n_capitals = stored.n_capitals + vocabulary.n_capitals,
    n_documents = stored.n_documents + spread.n_documents
from vocabulary
inner join spread on vocabulary.word_id = spread.word_id
where stored.word_id = vocabulary.word_id;

insert into _osql.words
with added as (
    select
        vocabulary.word_id,
        vocabulary.word,
        vocabulary.count,
        vocabulary.n_capitals,
        spread.n_documents,
        coalesce(_osql.fold(found_lemmas.lemma), vocabulary.word) as lemma
    from vocabulary
    inner join spread on vocabulary.word_id = spread.word_id
    left join found_lemmas on vocabulary.word_id = found_lemmas.word_id
    where vocabulary.is_new
),

relatives as (
    select distinct
        coalesce(stored.lemma, stored.word) as lemma,
        stored.lemma_id
    from _osql.words as stored
    semi join added on coalesce(stored.lemma, stored.word) = added.lemma
)

select
    added.* replace (nullif(added.lemma, added.word) as lemma),
    coalesce(relatives.lemma_id, min(added.word_id) over (partition by added.lemma)) as lemma_id
from added
left join relatives on added.lemma = relatives.lemma
order by added.word;

drop table vocabulary;
