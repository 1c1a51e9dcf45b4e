-- Every run of two terms or more, in order of first appearance, with where each term starts.
--
-- A run goes on while its links pass the test of its kind. A cue such as "after" turns a run
-- round if it stands in all the run's links. Its weight is the product of its terms' weights.
create or replace macro _osql.stretches(mention_table) as table (
    with _links as materialized (
        select
            *,
            coalesce(_is_backward or _is_weaker, false) as _turns,
            _osql.kind_bit('list', _bare)
            + _osql.kind_bit('commas', _has_separator)
            + _osql.kind_bit('series', _starts_item)
            + _osql.kind_bit('phrase', _gap <= 8)
            + _osql.kind_bit('sentence', _gap <= 25)
            + _osql.kind_bit('passage', _gap <= 100)
            + _osql.kind_bit('document', _gap is not null)
            + _osql.kind_bit('sequence', _is_forward or _is_backward)
            + _osql.kind_bit('intensity', _is_stronger or _is_weaker)
            + _osql.kind_bit('between', _after_between or _is_joined)
            + _osql.kind_bit('range', _is_range)
            + _osql.kind_bit('chain', _is_chained)
            + _osql.kind_bit('topic', _gap <= 50 and _n_terms > 2) as _joins
        from _osql.links(mention_table)
    ),

    _kinds as (
        select
            _kind,
            _osql.kind_bit(_kind, true) as _bit
        from unnest(_osql.run_kinds()) as _listed (_kind)
    ),

    _placed as (
        select
            *,
            row_number() over _reading as _place,
            lead(_joins, 1, 0) over _reading as _next_joins
        from _links
        window _reading as (partition by _doc order by _start, _term)
    ),

    _members as (
        select
            _placed._doc,
            _placed._place,
            _placed._term,
            _placed._start,
            _placed._weight,
            _placed._n_terms,
            _placed._turns,
            _placed._after_between,
            _kinds._bit,
            _placed._joins & _kinds._bit = 0 as _opens
        from _placed
        inner join _kinds on (_placed._joins | _placed._next_joins) & _kinds._bit > 0
    ),

    _numbered as (
        select
            *,
            max(case when _opens then _place else 0 end) over (
                partition by _doc, _bit order by _place rows unbounded preceding
            ) as _run
        from _members
    ),

    _firsts as (
        select
            _doc,
            _bit,
            _run,
            _term,
            min(_start) as _start,
            max(_weight) as _weight,
            max(_n_terms) as _n_terms,
            bool_and(_opens or _turns) as _turns,
            bool_or(_after_between and _place = _run + 1) as _after_between
        from _numbered
        group by _doc, _bit, _run, _term
    ),

    _runs as (
        select
            _doc,
            _bit,
            -- A start and a term in one number, since numbers sort faster than structs.
            list_sort(list((_start::bigint << 16) + _term)) as _codes,
            product(_weight) as _weight,
            max(_n_terms) as _n_terms,
            bool_and(_turns) as _turns,
            bool_or(_after_between) as _after_between
        from _firsts
        group by _doc, _bit, _run
        having count(*) > 1
    ),

    _turned as (
        select
            _kinds._kind,
            _runs._doc,
            -- The more of the terms a document holds, the likelier it is about their sequence.
            _runs._weight * case when _kinds._kind = 'topic' then _runs._n_terms ** 2 else 1 end
                as _weight,
            case
                when _kinds._kind = 'between' then [_codes[2], _codes[1], _codes[3]]
                when _runs._turns then list_reverse(_codes)
                else _codes
            end as _codes
        from _runs
        inner join _kinds on _runs._bit = _kinds._bit
        -- "x lies between a and b" is the run a, x, b.
        where _kinds._kind != 'between' or (_runs._after_between and len(_runs._codes) = 3)
    )

    select
        _kind,
        _doc,
        _weight,
        [(_code & 65535)::integer for _code in _codes] as _terms,
        [(_code >> 16)::integer for _code in _codes] as _starts
    from _turned
);
