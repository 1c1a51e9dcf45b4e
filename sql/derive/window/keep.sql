-- Applies the thresholds to window counts. A feature's id is side · (number of lemmas) + lemma_id.
set variable n_lemmas = (select count(*)::integer from lemmas);

create temp table phrase_spellings as
select
    first_word.word
    || if(regexp_matches(first_word.word || second_word.word, '^[\p{Han}\p{Katakana}]+$'), '', ' ')
    || second_word.word as form,
    summed.term_id,
    summed.count::double as count,
    first_word.word = first_word.lemma and second_word.word = second_word.lemma as is_base
from _osql.phrase_contexts as summed
inner join word_terms as first_word on summed.other_id = first_word.word_id
inner join word_terms as second_word on summed.second_word_id = second_word.word_id
where summed.side = 4;

create temp table spellings as
select
    word_terms.word as form,
    word_lemmas.unit_id as term_id,
    word_terms.count::double as count
from word_terms
inner join _osql.word_lemmas as word_lemmas on word_terms.word_id = word_lemmas.word_id
union all
select
    form,
    term_id,
    count
from phrase_spellings
union all
select
    dictionary_lemma as form,
    lemma_id as term_id,
    0 as count
from lemmas;

-- A multiword term goes by its base form (round up), unless that is rare (unite state).
create temp table kept_terms as
select
    lemma_id as term_id,
    lemma as term,
    count::double as count
from lemmas
where count >= getvariable('min_term_count')
union all
select
    term_id,
    arg_min(form, (-count * if(is_base, 10, 1), form)) as term,
    sum(count) as count
from phrase_spellings
group by term_id;

create temp table feature_lemmas as
select
    lemma_id,
    lemma
from lemmas
where count >= getvariable('min_feature_count');

create temp view kept_features as
select
    sides.side * getvariable('n_lemmas') + feature_lemmas.lemma_id as feature_id,
    sides.prefix || feature_lemmas.lemma as feature
from feature_lemmas
cross join (values (0, '+1:'), (1, '+2:'), (2, '-1:'), (3, '-2:')) as sides (side, prefix);

create temp view all_counts as
with contexts as (
    select
        first_id as term_id,
        distance - 1 as side,
        second_id as other_id,
        count
    from _osql.pairs
    union all
    select
        second_id as term_id,
        distance + 1 as side,
        first_id as other_id,
        count
    from _osql.pairs
    union all
    select
        term_id,
        side,
        other_id,
        count
    from _osql.phrase_contexts
    where side < 4
)

select
    contexts.term_id,
    contexts.side::integer * getvariable('n_lemmas') + contexts.other_id as feature_id,
    contexts.count::double as count
from contexts;
