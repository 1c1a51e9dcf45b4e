-- A quotation for each seed_id, term_id of `pairs`: a pattern match, or else a use of the term.
with matched as materialized (
    select
        pairs.seed_id,
        pairs.term_id,
        arg_min(matches.quotation, (-matches.strength, matches.pattern)) as quotation
    from pairs
    inner join _osql.matches as matches
        on pairs.term_id = matches.narrow_id and pairs.seed_id = matches.broad_id
    group by pairs.seed_id, pairs.term_id
),

unmatched as (
    select pairs.term_id from pairs
    anti join matched using (seed_id, term_id)
),

first_words as materialized (
    select distinct
        forms.term_id,
        forms.key,
        words.word_id as _word_id
    from _osql.forms as forms
    semi join unmatched on forms.term_id = unmatched.term_id
    inner join _osql.words as words on split_part(forms.key, ' ', 1) = words.word
    where forms.priority = 1
),

places as materialized (
    select
        term_id,
        key,
        _doc,
        _position as _from,
        _position + len(string_split(key, ' ')) as _to
    from _osql.postings('first_words', null, false)
),

uses as (
    select
        found.term_id,
        found._doc,
        found._from,
        found._to
    from _osql.tokens_in('places') as found
    inner join _osql.words as words on found._word_id = words.word_id
    group by found.term_id, found.key, found._doc, found._from, found._to
    having string_agg(words.word, ' ' order by found._position) = found.key
),

stretches as materialized (
    select
        term_id,
        _doc,
        greatest(0, _from - 8) as _from,
        _to + 8 as _to
    from uses
    qualify row_number() over (partition by term_id order by _doc, uses._from, uses._to) = 1
),

quoted as (
    select
        stretches.term_id,
        excerpts._text as quotation
    from stretches
    inner join _osql.excerpts('stretches') as excerpts using (_doc, _from, _to)
)

select
    pairs.seed_id,
    pairs.term_id,
    coalesce(matched.quotation, quoted.quotation, '') as quotation
from pairs
left join matched using (seed_id, term_id)
left join quoted using (term_id);
