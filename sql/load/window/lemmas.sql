create temp table word_terms as
select word_id, word, count, lemma
from dictionary
where regexp_matches(word, '^[\pL\pN]');

create temp table lemmas as
select
    (row_number() over (order by lemma) - 1)::integer as lemma_id,
    lemma,
    sum(count)::bigint as count
from word_terms
group by lemma
having sum(count) >= least(getvariable('min_term_count'), getvariable('min_feature_count'));

create temp table word_lemmas as
select
    word_terms.word_id,
    lemmas.lemma_id as unit_id
from word_terms
inner join lemmas on word_terms.lemma = lemmas.lemma;
