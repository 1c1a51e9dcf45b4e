-- The verb that each English term is, or derives from: arrive for arrival, attack for attacker.
create temp table families as
with endings (derived, base) as (
    select
        unnest(string_split(
            'ing ed er or ion ional ation ational al ance ence ant ent ure ive ery y ee ment able',
            ' '
        )),
        base
    from (values (''), ('e')) as bases (base)
    union all
    values
    ('ful', ''), ('ation', 'ate'), ('ition', ''), ('ition', 'e'), ('ication', 'y'), ('ied', 'y'),
    ('ier', 'y'), ('ial', 'y'), ('iance', 'y'), ('iage', 'y'), ('sion', 'de'), ('sion', 'd'),
    ('sion', 't'), ('ssion', 't'), ('ption', 'be'), ('eption', 'eive'), ('ction', 'ce'),
    ('ution', 've'), ('ant', 'ate'), ('age', ''), ('age', 'e'), ('se', 'd'), ('sis', 'ze')
),

plain_terms as materialized (
    select * from profiled
    where getvariable('is_english') and not is_name and regexp_full_match(term, '[a-z]{3,}')
),

stems as (
    select
        words.word,
        words.count,
        endings.derived,
        endings.base,
        left(words.word, -length(endings.derived)) as stem
    from _osql.words as words
    inner join endings on ends_with(words.word, endings.derived)
    where words.count >= fewest_spellings()
),

guesses as materialized (
    select
        stems.word,
        stems.count,
        stems.derived,
        -- A last letter may be doubled, as in winner.
        unnest([
            stems.stem || stems.base,
            if(stems.base = '' and stems.stem[-1] = stems.stem[-2], left(stems.stem, -1), null)
        ]) as verb
    from stems
),

verbs as materialized (
    select
        plain_terms.term_id,
        plain_terms.term,
        plain_terms.place,
        least(1, sum(guesses.count) / plain_terms.count) as verb_share
    from plain_terms
    inner join guesses on plain_terms.term = guesses.verb
    where guesses.derived in ('ing', 'ed', 'ied')
    group by plain_terms.term_id, plain_terms.term, plain_terms.place, plain_terms.count
    having verb_share >= least_verb_share()
),

members as (
    select
        plain_terms.term_id,
        verbs.term_id as family_id,
        verbs.verb_share,
        verbs.place
    from plain_terms
    inner join guesses on plain_terms.term = guesses.word
    inner join verbs on guesses.verb = verbs.term
    where length(verbs.term) >= shortest_safe_verb() or guesses.derived in ('ing', 'er', 'ment')
    union all
    select
        term_id,
        term_id as family_id,
        verb_share,
        place
    from verbs
)

select
    term_id,
    arg_min(family_id, place) as family_id,
    max(verb_share) as verb_share
from members
group by term_id;
