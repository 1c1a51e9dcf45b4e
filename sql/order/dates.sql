-- The years within 12 tokens of each term where it has a capital, as names do. BC is negative.
--
-- A year is a number from 301 to 2099. Whole hundreds are left out: most are amounts.
create or replace macro _osql.dates(mention_table) as table (
    with _names as materialized (
        select
            _term,
            _doc,
            _start,
            (_start - 12) // 32 + unnest([0, 1]) as _block
        from query_table(mention_table)
        where _capital
    ),

    _years as materialized (
        select
            _word.word_id as _word_id,
            try_cast(_word.word as integer) as _year
        from _osql.words as _word
        where
            _word.word between '1' and '999'
            and regexp_full_match(_word.word, '([3-9]|1[0-9]|20)[0-9][0-9]')
            and not ends_with(_word.word, '00')
    ),

    _year_hits as materialized (
        select _hit.* from _osql.positions as _hit
        inner join _years on _hit.word_id = _years._word_id
        where _hit.doc_id in (select _doc from _names)
    ),

    _near as (
        select
            _names._term,
            _names._doc,
            _hit.position as _position,
            _hit.word_id as _word_id
        from _year_hits as _hit
        inner join _names on _hit.doc_id = _names._doc and _hit.position // 32 = _names._block
        where abs(_hit.position - _names._start) <= 12
    ),

    _bc_words as (
        select distinct _word_id from _osql.cue_words()
        where _role = 'bc' and _offset = 0
    ),

    _before_christ as (
        select
            _hit.doc_id as _doc,
            _hit.position - 1 as _position
        from _osql.positions as _hit
        inner join _bc_words on _hit.word_id = _bc_words._word_id
    )

    select
        _near._term,
        case when _before_christ._doc is null then _years._year else -_years._year end as _year,
        count(*) as _count
    from _near
    inner join _years on _near._word_id = _years._word_id
    left join _before_christ
        on _near._doc = _before_christ._doc and _near._position = _before_christ._position
    group by all
);
