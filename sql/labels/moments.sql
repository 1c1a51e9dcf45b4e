-- Labels that are all dates, times of day or versions, with a `_key` for each way to read them.
--
-- `text_table` has `_term` and `_text`. 01/02/2020 can be read in two ways, and then has two rows.
create or replace macro _osql.moments(text_table) as table (
    with _digits as materialized (
        select
            _term,
            _text,
            -- The start of a range stands for it.
            regexp_replace(_text, '\s+(-|to)\s.*|(\d)(?:st|nd|rd|th)\b', '\2', 'g') as _start,
            trim(regexp_replace(
                regexp_replace(_start, '(\pL{3})\pL*\.?', ' \1 ', 'g'), '[-\s/.,'']+', ' ', 'g'
            )) as _date,
            regexp_extract(
                replace(replace(_text, 'noon', '12pm'), 'midnight', '12am'),
                '(\d\d?)(?:[:.](\d\d))?(?:\s*(?:-|to)\s*(\d\d?)(?:[:.]\d\d)?)?\s*([ap])\.?m\b',
                ['hour', 'minute', 'until', 'half']
            ) as _clock,
            try_cast(_clock['hour'] as integer) % 12
            -- In 11-1pm, the start is in the other half of the day.
            + 12 * ((_clock['half'] = 'p') != coalesce(
                try_cast(_clock['until'] as integer) % 12
                < try_cast(_clock['hour'] as integer) % 12,
                false
            ))::integer as _hour,
            regexp_extract(_text, '^[qh]([1-4])\W*(?:[fc]y)?\W*(\d{4}|\d\d)', ['part', 'year'])
                as _period,
            regexp_extract(_text, '\d+(\.\d+)+') as _version
        from query_table(text_table)
        where regexp_matches(_text, '\d|\bnoon|midnight')
    ),

    _dates as (
        select
            _term,
            unnest(['day first', 'month first']) as _reading,
            unnest([
                try_strptime(_date, [
                    '%d %m %y', '%d %m %Y', '%Y %m %d', '%m %Y', '%b %y', '%b %Y', '%Y %b',
                    '%d %b %y', '%d %b %Y', '%b %d %Y', '%d %b', '%b %d'
                ]),
                try_strptime(_date, ['%m %d %y', '%m %d %Y'])
            ]) as _moment
        from _digits
        where regexp_matches(_text, '\pL{3}|^\d+([-/]\d+[-/]\d+|\.\d\d\.\d{4}|/\d{4})( |$)')
    ),

    _keyed as (
        select
            _term,
            _reading,
            [epoch(_moment)] as _key
        from _dates
        where _moment is not null

        union all

        select
            _term,
            'clock' as _reading,
            [
                -- The hours of a night go on past midnight.
                case
                    when bool_and(_hour not between 6 and 17) over () then (_hour + 12) % 24
                    else _hour
                end,
                coalesce(try_cast(_clock.minute as integer), 0),
                regexp_matches(_text, 'after|later')::integer
                - regexp_matches(_text, 'before|earlier')::integer
            ]::double[] as _key
        from _digits
        where _clock.half != ''

        union all

        select
            _term,
            'part of a year' as _reading,
            [try_cast(_period.year as double), try_cast(_period.part as double)] as _key
        from _digits
        where _period.part != ''

        union all

        -- 1.10 follows 1.9 in versions: they have three parts, a v, or an end that no decimal has.
        select
            _term,
            'version' as _reading,
            [
                try_cast(_part as double)
                for _part in string_split(regexp_extract(_text, '\d+(\.\d+)*'), '.')
            ]
            || [-regexp_matches(_text, '\d[-. ]?(a|b|rc|pre|dev)')::double / 2] as _key
        from _digits
        qualify
            bool_or(regexp_matches(_text, '\d\.\d+\.\d|\b(v|version |release )\d')) over ()
            and not bool_and(regexp_full_match(_text, '\d\d?\.\d\d\.\d{4}')) over ()
            or bool_or(regexp_matches(_version, '\.[1-9]0$')) over ()
            and bool_or(regexp_matches(_version, '\.[1-9]$')) over ()
    )

    select * from _keyed
    qualify count(*) over (partition by _reading) = (select count(*) from _digits)
);
