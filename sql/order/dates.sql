-- The years within 12 tokens of each term where it has a capital, as names do. BC is negative.
--
-- A year is a number from 301 to 2099. Whole hundreds are left out: most are amounts.
create or replace macro _osql.dates(mention_table) as table (
    -- With one token more, to see whether BC follows.
    with _around as (
        select
            _term,
            _doc,
            _start - 12 as _from,
            _start + 14 as _to
        from query_table(mention_table)
        where _capital
    ),

    _signs as (
        select
            _word.word_id as _word_id,
            try_cast(_word.word as integer) as _year
        from _osql.words as _word
        where
            _word.word between '1' and '999'
            and regexp_full_match(_word.word, '([3-9]|1[0-9]|20)[0-9][0-9]')
            and not ends_with(_word.word, '00')
        union all
        select distinct
            _word_id,
            null as _year
        from _osql.cue_words()
        where _role = 'bc' and _offset = 0
    ),

    -- A BC falls in with the token before it.
    _dated as (
        select
            _token._term,
            max(_signs._year) * case when count(*) > 1 then -1 else 1 end as _year
        from _osql.tokens_in('_around') as _token
        inner join _signs on _token._word_id = _signs._word_id
        where _signs._year is null or _token._position < _token._to - 1
        group by
            _token._term, _token._doc, _token._to,
            _token._position - (_signs._year is null)::integer
    )

    select
        _term,
        _year,
        count(*) as _count
    from _dated
    where _year is not null
    group by _term, _year
);
