-- Adds to `candidates` how often each meets its seed in the text, and whether it is an opposite.
--
-- Opposites have like contexts, but writers set them side by side, which they do not do with a
-- word and its synonym or its kind.
with limits as (
    select
        20000 as most_places,  -- of a seed's, to bound the time
        5 as reach,  -- in tokens
        0.01 as contrasted_share,  -- of a pair's meetings
        0.2 as listed_share
),

frames (opening, link, is_contrast) as (
    values
    ('either', 'or', true), ('whether', 'or', true), ('neither', 'nor', true),
    ('from', 'to', true), ('between', 'and', true), ('both', 'and', true),
    (null, 'rather than', true), (null, 'instead of', true), (null, 'but not', true),
    (null, 'versus', true), (null, 'vs', true),
    (null, 'and', false), (null, 'or', false), (null, 'nor', false), (null, '/', false)
),

spellings as materialized (
    select
        forms.term_id,
        words.word_id as _word_id
    from _osql.forms as forms
    inner join _osql.words as words on forms.key = words.word
    where
        forms.priority = 1
        and forms.term_id in (select unnest([own.seed_id, own.term_id]) from candidates as own)
),

seed_words as materialized (
    select
        term_id as seed_id,
        _word_id
    from spellings
    where term_id in (select candidates.seed_id from candidates)
),

windows as materialized (
    select
        seed_id,
        _doc,
        _position as seed_position,
        _position - reach as _from,
        _position + reach + 1 as _to
    from _osql.postings('seed_words', null, false)
    cross join limits
    qualify row_number() over (partition by seed_id order by _doc, _position) <= most_places
),

meetings as materialized (
    select
        candidates.seed_id,
        candidates.term_id,
        near._doc,
        least(near.seed_position, near._position) - 1 as _from,
        greatest(near.seed_position, near._position) as _to
    from _osql.tokens_in('windows') as near
    inner join spellings on near._word_id = spellings._word_id
    inner join candidates
        on near.seed_id = candidates.seed_id and spellings.term_id = candidates.term_id
),

worded as (
    select
        met.seed_id,
        met.term_id,
        any_value(words.word) filter (where met._position = met._from) as opening,
        string_agg(words.word, ' ' order by met._position)
        filter (where met._position > met._from + 1) as link
    from _osql.tokens_in('meetings') as met
    inner join _osql.words as words on met._word_id = words.word_id
    group by met.seed_id, met.term_id, met._doc, met._from, met._to
),

counted as (
    select
        worded.seed_id,
        worded.term_id,
        count(*) as n_meetings,
        count(contrasts.link) as n_contrasted,
        count(lists.link) as n_listed
    from worded
    left join frames as contrasts
        on
            contrasts.is_contrast
            and worded.link = contrasts.link
            and (contrasts.opening is null or worded.opening = contrasts.opening)
    left join frames as lists on not lists.is_contrast and worded.link = lists.link
    group by worded.seed_id, worded.term_id
),

sides as (
    select
        candidates.seed_id,
        candidates.term_id,
        unnest([seeds.term, terms.term]) as one,
        unnest([terms.term, seeds.term]) as other
    from candidates
    inner join _osql.terms as seeds on candidates.seed_id = seeds.term_id
    inner join _osql.terms as terms on candidates.term_id = terms.term_id
),

stems as (
    select
        sides.*,
        ltrim(sides.one[length(prefixes.word) + 1:]) as stem
    from sides
    inner join _osql.all_label_words as prefixes on starts_with(sides.one, prefixes.word)
    where prefixes.role = 'negating prefix'
),

-- The prefix is added (agree, disagree), or takes the place of a short one (encourage, discourage).
negated as (
    select distinct
        seed_id,
        term_id
    from stems
    where
        other = stem
        or (length(stem) >= 4 and ends_with(other, stem) and length(other) - length(stem) <= 3)
)

select
    candidates.*,
    coalesce(counted.n_meetings, 0) as n_meetings,
    coalesce(counted.n_listed, 0) as n_listed,
    negated.term_id is not null
    -- Pattern matches speak for a kind, which is sometimes named beside its class.
    or coalesce(
        counted.n_contrasted
        >= greatest(2, limits.contrasted_share * counted.n_meetings, candidates.n_matches)
        or (
            counted.n_listed >= greatest(3, limits.listed_share * counted.n_meetings)
            and candidates.n_matches < 2
        ),
        false
    ) as is_opposite
from candidates
cross join limits
left join counted using (seed_id, term_id)
left join negated using (seed_id, term_id);
