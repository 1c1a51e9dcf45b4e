-- Picks the multiword terms: two content words that are frequent together and bound to each other,
-- with a normalised PMI (Bouma 2009) of at least 0.35.
insert into _osql.phrases
with listed as (
    select * from _osql.function_words
    where language = getvariable('language')
),

corpus_size as (
    select
        sum(count)::double as n_words,
        (select count(*) > 0 from listed) as has_list
    from lemmas
),

parts as (
    select
        lemmas.lemma_id,
        lemmas.count / corpus_size.n_words as share,
        listed.is_particle
    from lemmas
    cross join corpus_size
    left join listed on lemmas.lemma = listed.word
    where
        regexp_matches(lemmas.lemma, '^\pL[^'']*$')
        and coalesce(listed.is_particle, true)
        -- Where there is no list, the very commonest words stand in for it.
        and (corpus_size.has_list or lemmas.count < greatest(200, 0.004 * corpus_size.n_words))
),

candidates as (
    select
        pairs.first_id,
        pairs.second_id,
        pairs.count / corpus_size.n_words as share
    from _osql.pairs as pairs
    cross join corpus_size
    where pairs.distance = 1 and pairs.count >= greatest(getvariable('min_term_count'), 5)
)

select
    (
        (select count(*) from lemmas) - 1
        + row_number() over (order by candidates.first_id, candidates.second_id)
    )::integer as term_id,
    candidates.first_id,
    candidates.second_id
from candidates
inner join parts as first_part on candidates.first_id = first_part.lemma_id
inner join parts as second_part on candidates.second_id = second_part.lemma_id
where
    first_part.is_particle is null
    and candidates.first_id <> candidates.second_id
    and ln(candidates.share / (first_part.share * second_part.share))
    -- A particle goes with many verbs, so its bond with each is weaker.
    >= -ln(candidates.share) * if(second_part.is_particle, 0.2, 0.35);

-- `old_id` is the same term's in the old file, if its counts there still hold.
create temp table phrases as
with still_intact as (
    select
        old_phrases.term_id as old_id,
        first_lemma.new_id as first_id,
        second_lemma.new_id as second_id
    from old_phrases
    inner join intact_lemmas as first_lemma on old_phrases.first_id = first_lemma.old_id
    inner join intact_lemmas as second_lemma on old_phrases.second_id = second_lemma.old_id
)

select
    stored.*,
    still_intact.old_id
from _osql.phrases as stored
left join still_intact using (first_id, second_id);

-- 2 brings the windows of a new multiword term into view, and marks no context as uncounted.
create temp view phrase_words as
select
    word_id,
    unit_id,
    wanted + 2 * (
        unit_id in (
            select phrases.first_id from phrases
            where phrases.old_id is null
        )
    )::integer as wanted
from recounted_words;
