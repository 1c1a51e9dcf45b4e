-- The words and their lemmas, each in its commonest spelling: straße, where the index has strasse.
create temp table dictionary as
with respelled as (
    select
        others.word,
        arg_min(others.spelling, (-others.count, others.spelling)) as spelling
    from _osql.word_spellings as others
    inner join _osql.words as words on others.word = words.word
    group by others.word, words.count
    having max(others.count) >= words.count - sum(others.count)
)

select
    words.word_id,
    coalesce(own.spelling, words.word) as word,
    words.count,
    coalesce(of_lemma.spelling, words.lemma, own.spelling, words.word) as lemma
from _osql.words as words
left join respelled as own on words.word = own.word
left join respelled as of_lemma on words.lemma = of_lemma.word;

-- Words that the dictionary calls inflections, but that this corpus uses as words of their own.
create temp table own_words as
with inflections as materialized (
    select
        inflection.word_id,
        inflection.word,
        inflection.count,
        inflection.lemma,
        base.word_id as base_id,
        base.count as base_count
    from dictionary as inflection
    inner join dictionary as base on inflection.lemma = base.word
    where inflection.word_id <> base.word_id
),

-- painting is no mere form of paint where there are paintings.
inflected as (
    select inflections.word_id
    from inflections
    inner join inflections as further on inflections.word_id = further.base_id
    group by inflections.word_id, inflections.count
    having sum(further.count) >= 0.02 * inflections.count
),

capitals as (
    select
        word_id,
        n_capitals / count as share
    from _osql.words
),

-- US is not we, nor AIDS aid. Sentences and headings begin with capitals too, hence the margin.
named as (
    select inflections.word_id
    from inflections
    inner join capitals as own on inflections.word_id = own.word_id
    inner join capitals as base on inflections.base_id = base.word_id
    where inflections.count >= 10 and own.share >= 0.6 and own.share - base.share >= 0.3
),

-- Where the base has a capital too, a far commoner word may be another name: Mars and Mar.
commoner_names as materialized (
    select
        inflections.word_id,
        inflections.base_id as _word_id
    from inflections
    inner join capitals on inflections.word_id = capitals.word_id
    where
        getvariable('language') = 'en'
        and capitals.share >= 0.95
        and inflections.count >= greatest(10, 3 * inflections.base_count)
),

before_bases as (
    select
        word_id as name_id,
        _doc,
        _position - 1 as _position
    from _osql.postings('commoner_names', null, false)
),

-- But there is "a Celt", so Celts is a plural.
true_plurals as (
    select preceding_words.name_id as word_id
    from _osql.tokens_at('before_bases') as preceding_words
    inner join dictionary on preceding_words._word_id = dictionary.word_id
    group by preceding_words.name_id
    having avg((dictionary.word in ('a', 'an'))::integer) >= 0.02
),

degree_words as (
    select word_id as _word_id from dictionary
    where getvariable('language') = 'en' and word in ('very', 'too', 'quite')
),

after_degree_words as (
    select
        _doc,
        _position + 1 as _position
    from _osql.postings('degree_words', null, false)
),

graded as (
    select
        _word_id as word_id,
        count(*) as count
    from _osql.tokens_at('after_degree_words')
    group by _word_id
),

-- English adjectives have no plural: where things are "very good", goods is another word.
plurals_of_adjectives as (
    select inflections.word_id
    from inflections
    inner join graded on inflections.base_id = graded.word_id
    where
        inflections.word = inflections.lemma || 's'
        and graded.count >= greatest(2, 0.01 * inflections.base_count)
)

select word_id from inflected
union
select word_id from named
union
select commoner_names.word_id from commoner_names
anti join true_plurals using (word_id)
union
select word_id from plurals_of_adjectives;
