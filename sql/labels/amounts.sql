-- The amount that each label states, as a `_key` to sort by, given its `label_tokens`.
--
-- Only amounts of one `_dimension` compare. `_lead` is what stands before the number (Tenor 2).
create or replace macro _osql.amounts(token_table) as table (
    with _given as (
        select
            *,
            try_cast(replace(_word, ',', '') as double) as _figure,
            _osql.roman(_word) as _roman,
            list_filter(
                map_keys(_meanings),
                lambda _role: _role in ('time', 'length', 'mass', 'volume', 'data')
            )[1] as _measures
        from query_table(token_table)
    ),

    -- What the other labels say of words that can be read in two ways.
    _column as (
        select
            count(distinct _term) filter (where _roman is not null) > 1
            and bool_or(_roman is not null and length(_word) > 1)
            and not bool_or(_meanings['initial'] is not null) as _is_roman,
            bool_or(_measures = 'time' and length(_word) > 2)
            and not bool_or(_word in ('first', 'third')) as _is_time,
            bool_or(_word = 'k') as _has_thousands,
            coalesce(bool_or(_word in ('y', 'yr', 'year')), false) as _has_years,
            coalesce(bool_or(_word in ('h', 'hr', 'hour', 's', 'sec')), false) as _has_hours
        from _given
    ),

    _valued as (
        select
            _given.*,
            _column.*,
            case
                when regexp_matches(_word, '^[\d.]') then _figure
                when _is_roman and _roman is not null then _roman
                when _word != 'second' or not coalesce(_is_time, false) then _meanings['number']
            end as _number
        from _given
        cross join _column
    ),

    _in_context as (
        select
            *,
            lag(_number) over _reading as _number_before,
            lag(_word, 1, '') over _reading as _word_before,
            -- A short unit is one only after a number, or in a rate: 5 m, 2/wk.
            length(_word) > 2 or _number_before is not null or _word_before in ('/', 'per', '+')
                as _may_be_unit,
            _word in ('m', 'b', 'mm') and _has_thousands as _is_millions
        from _valued
        window _reading as (partition by _term order by _place)
    ),

    _read as (
        select
            _term,
            _place,
            _word,
            _meanings,
            _word_before,
            case
                when
                    _word_before = 'minus' or _word_before = '-' and lag(
                        _meanings['bound'] is not null or _word in ('to', '-', 'from', 'and'),
                        2,
                        true
                    ) over _reading
                    then -_number
                else _number
            end as _number,
            case
                when not _may_be_unit then null
                when _is_millions then case when _word = 'b' then 1e9 else 1e6 end
                else _meanings['multiplier']
            end as _multiplier,
            case
                when not _may_be_unit or _is_millions then null
                when _word = 'm' and (_has_years or _has_hours) then 'time'
                when _word = 'second' and _number is null then 'time'
                -- 1a, 1b and 1d are codes.
                when _word not in ('b', 'd') or _has_years or _is_time then _measures
            end as _dimension,
            case
                when _word = 'm' and _has_hours then 60
                when _word = 'm' and _has_years then 2629800
                when _word = 'second' then 1
                else _meanings[_measures]
            end as _size,
            -- "Twice a week" and "every week" are rates; "less than a week" is not.
            _meanings['per'] is not null and (
                _word not in ('a', 'an')
                or _word_before in ('times', 'time', 'x', 'once', 'twice', 'few', 'several', 'more')
                or _number_before is not null and _word_before != 'half'
                or lag(_measures = 'time', 1, false) over _reading
                or lag(_meanings['bound'] is not null and _place > 2, 1, false) over _reading
            ) as _is_per
        from _in_context
        window _reading as (partition by _term order by _place)
    ),

    _periods as (
        select
            _per._term,
            min(_per._place) as _from,
            min_by(_unit._size * _per._meanings['per'], _unit._place) as _seconds
        from _read as _per
        inner join _read as _unit on _per._term = _unit._term and _per._place < _unit._place
        where _per._is_per and _unit._dimension = 'time'
        group by _per._term
    ),

    -- Number words that touch make one number: twenty five, two hundred.
    _sided as (
        select
            _read.*,
            _periods._seconds,
            coalesce(_read._place >= _periods._from, false) as _in_period,
            sum((
                _number is not null
                and not coalesce(
                    _meanings['number'] < 10 and regexp_matches(_word_before, 'ty$|hundred'), false
                )
            )::integer) over (partition by _read._term order by _read._place) as _nth
        from _read
        left join _periods on _read._term = _periods._term
    ),

    _numbers as (
        select
            _term,
            _nth,
            min(_place) as _place,
            bool_or(_in_period and _number is not null) as _counts_periods,
            sum(_number) as _number,
            product(_multiplier) as _multiplier,
            min_by(_size, _place) filter (where _dimension is not null and not _in_period) as _size,
            min_by(_dimension, _place) filter (where not _in_period) as _dimension,
            bool_or(_word in ('-', 'to', 'or', 'and')) as _opens_range,
            min_by(ascii(_word), _place) filter (where regexp_full_match(_word, '[a-h]')) as _letter
        from _sided
        group by _term, _nth
        having _nth > 0 or count(_multiplier) + count(_dimension) filter (where not _in_period) > 0
    ),

    -- In 10-20k and 1-2 years, what follows the second number serves the first too.
    _scaled as (
        select
            *,
            coalesce(_number, 1)
            * coalesce(
                _multiplier,
                case
                    when _number < lead(_number) over _reading then lead(_multiplier) over _reading
                end,
                1
            )
            * coalesce(_size, lead(_size) over _reading, min(_size) over (), 1) as _value,
            -- 5 ft 2 in
            coalesce(
                not _opens_range and _dimension = lead(_dimension) over _reading
                and _size > lead(_size) over _reading, false
            ) as _runs_on
        from _numbers
        where not _counts_periods
        window _reading as (partition by _term order by _nth)
        qualify _nth > 0 or count(*) over (partition by _term) = 1
    ),

    _stated as (
        select
            _term,
            min(_place) as _first_place,
            list(_value order by _nth) as _values,
            min_by(_runs_on, _nth) as _runs_on,
            min_by(_opens_range, _nth) as _is_range,
            min_by(_dimension, _nth) as _dimension,
            max(_letter) as _letter,
            bool_or(_nth > 0) as _has_number
        from _scaled
        group by _term
    ),

    _described as (
        select
            _sided._term,
            any_value(_stated._values) as _values,
            any_value(_stated._runs_on) as _runs_on,
            any_value(_stated._is_range) as _is_range,
            any_value(_stated._dimension) as _dimension,
            any_value(_stated._letter) as _letter,
            any_value(_stated._has_number) as _has_number,
            coalesce(any_value(_seconds), max(_meanings['rate']))
            * coalesce(max(_number) filter (where _in_period), 1) as _period,
            -- "A few times a week" has no number.
            3
            ** coalesce(
                max(_meanings['level']) filter (where _meanings['bound'] is null) / 3 + 1, 0
            )
                as _vague_count,
            coalesce(max_by(_meanings['bound'], _place), 0) as _bound,
            coalesce(min(_meanings['degree']) < 1, false) as _falls_short,
            bool_or(_word in ('bc', 'bce')) as _is_before_zero,
            coalesce(
                string_agg(_word, ' ' order by _place) filter (
                    where _place < _stated._first_place and regexp_matches(_word, '^\pL')
                    and (
                        _meanings is null
                        or length(_word) = 1
                        or _meanings['level'] is not null and _meanings['bound'] is null
                    )
                ),
                ''
            ) as _lead,
            string_agg(_word, ' ' order by _place) filter (
                where _meanings is null and regexp_matches(_word, '^\pL{3}')
            ) as _name,
            count(*) filter (where _meanings is null and regexp_matches(_word, '^\pL'))
                as _n_unknown
        from _sided
        left join _stated on _sided._term = _stated._term
        group by _sided._term
    ),

    _sized as (
        select
            *,
            case
                when _runs_on then [_values[1] + _values[2]]
                -- In Q1 2021, the year counts first.
                when
                    not _is_range and len(_values) = 2 and _values[2] between 1900 and 2100
                    and _values[1] < 54 then list_reverse(_values)
                else coalesce(_values, [_vague_count])
            end as _sizes,
            case when _is_before_zero then -1 else 1 end / coalesce(_period, 1) as _factor
        from _described
        -- A bare unit is an amount (hour, day), but not as part of a name (light year).
        where _has_number or _period is not null or _values is not null and _n_unknown = 0
    )

    select
        _term,
        [
            _sizes[1] * _factor,
            case
                when len(_sizes) > 1 then 0 when _falls_short then -1 else _bound
            end,
            coalesce(_sizes[2] * _factor, _sizes[1] * _factor),
            coalesce(_sizes[3], _letter, 0)
        ]::double[] as _key,
        case
            when _period is not null then 'rate' else _dimension
        end as _dimension,
        case when _period is null then _lead else '' end as _lead,
        -- Scattered bare numbers, each with other words, are parts of names: 10 Downing Street.
        count(distinct _name) over () >= greatest(2, count(*) over () - 1)
        and count_if(len(_sizes) > 1 or _bound != 0) over () < 2
        and bool_and(_dimension is null and _period is null) over ()
        and count(*) over () > 2
        and max(_sizes[1]) over () - min(_sizes[1]) over () > 2 * count(*) over () as _is_name
    from _sized
);
