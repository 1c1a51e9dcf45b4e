-- Each mention in a document that holds two terms or more, and its link to the mention before.
--
-- `_gap` counts the tokens between the two; it is null for a document's first mention. The cues
-- are those in the last 8 of these tokens. `_weight` is below 1 if the mention is doubtful.
-- `mention_table` has the rows of `mentions`, each with a `_trust`.
create or replace macro _osql.links(mention_table) as table (
    with _mentioned as not materialized (select * from query_table(mention_table)),

    _capitals as (
        select avg(_capital::integer) as _share from _mentioned
        group by _term
    ),

    -- Among names, a mention in lower case is probably another word (may, march).
    _query as (select median(_share) > 0.7 as _names from _capitals),

    _shared as (
        select
            _doc,
            count(distinct _term) as _n_terms
        from _mentioned
        group by _doc
        having min(_term) < max(_term)
    ),

    _gaps as materialized (
        select
            _doc,
            _term,
            _start,
            _n_terms,
            _trust * case when _exact then 1 else 0.5::double end
            * case when _query._names and not _capital then 0.25::double else 1 end as _weight,
            _start - lag(_stop) over _reading as _gap,
            -- Two terms that touch may be a compound; three are a list with one item a line.
            lead(_start) over _reading = _stop
            or lag(_start) over _reading = lag(_stop, 2) over _reading as _beside_no_gap,
            lag(_term) over _reading as _previous
        from _mentioned
        inner join _shared using (_doc)
        cross join _query
        window _reading as (partition by _doc order by _start, _term)
    ),

    _before as (
        select distinct
            _doc,
            _start - least(_gap, 8) as _from,
            _start as _to
        from _gaps
        where _gap between 1 and 60 and _term != _previous
    ),

    -- `_mask` has a bit for each token of the cue; the lowest is the token just before the term.
    _cues as (
        select
            _doc,
            _to as _start,
            _role,
            ((1 << _length) - 1) << (_to - _first - _length) as _mask
        from _osql.cues_in('_before')
    ),

    _roles as (
        select
            _doc,
            _start,
            bit_or(case when _role = 'separator' then _mask else 0 end) as _separator,
            bit_or(case when _role = 'conjunction' then _mask else 0 end) as _conjunction,
            bit_or(case when _role = 'filler' then _mask else 0 end) as _filler,
            bit_or(case when _role = 'forward' then _mask else 0 end) as _forward,
            bit_or(case when _role = 'backward' then _mask else 0 end) as _backward,
            bit_or(case when _role = 'stronger' then _mask else 0 end) as _stronger,
            bit_or(case when _role = 'weaker' then _mask else 0 end) as _weaker,
            bit_or(case when _role = 'chain' then _mask else 0 end) as _chain,
            -- The "> <" between two tags is two signs.
            bit_count(_chain)
            = max(bit_count(_mask)) filter (where _role = 'chain') as _is_one_sign,
            bit_or(case when _role = 'range' then _mask else 0 end) as _range,
            bit_or(case when _role = 'between' then _mask else 0 end) as _between
        from _cues
        group by _doc, _start
    )

    select
        _gaps.*,
        (_gap = 0 and _beside_no_gap)
        or (_gap <= 4 and bit_count(_separator | _conjunction | _filler) = _gap) as _bare,
        _gap <= 8 and _separator > 0 as _has_separator,
        (_separator | _conjunction) & 7 > 0 as _starts_item,
        _gap <= 3 and _conjunction > 0 as _is_joined,
        _gap <= 4 and bit_count(_chain | _filler) = _gap and _is_one_sign as _is_chained,
        _gap <= 3 and _range > 0 as _is_range,
        _gap <= 10 and _between & 3 > 0 as _after_between,
        _gap <= 25 and _forward > 0 as _is_forward,
        _gap <= 4 and _backward > 0 and _forward = 0 as _is_backward,
        _gap <= 5 and _stronger & 3 > 0 as _is_stronger,
        _gap <= 5 and _weaker & 3 > 0 as _is_weaker
    from _gaps
    left join _roles using (_doc, _start)
);
