-- Gives each word its term, and numbers those terms in the order of their text.
create temp table word_terms as
with merged as (
    select * from dictionary
    anti join own_words using (word_id)
    where word <> lemma
),

-- A lemma that is itself merged into another cannot also name a term.
resolved as (
    select merged.* from merged
    anti join merged as further on merged.lemma = further.word
),

grouped as (
    select
        dictionary.word_id,
        dictionary.word,
        dictionary.count,
        coalesce(resolved.lemma, dictionary.word) as dictionary_lemma
    from dictionary
    left join resolved on dictionary.word_id = resolved.word_id
    where regexp_matches(dictionary.word, '^[\pL\pN]')
)

-- A term goes by its commonest word if its lemma hardly occurs: spade is not shown as spay.
select
    *,
    first_value(word) over (
        partition by dictionary_lemma
        order by count * if(word = dictionary_lemma, 100, 1) desc, word asc
    ) as lemma
from grouped;

create temp table lemmas as
select
    (row_number() over (order by lemma) - 1)::integer as lemma_id,
    lemma,
    any_value(dictionary_lemma) as dictionary_lemma,
    sum(count)::bigint as count
from word_terms
group by lemma
having sum(count) >= least(getvariable('min_term_count'), getvariable('min_feature_count'));

insert into _osql.word_lemmas
select
    word_terms.word_id,
    lemmas.lemma_id as unit_id
from word_terms
inner join lemmas on word_terms.lemma = lemmas.lemma;
