-- Every run of two terms or more, in order of first appearance, with where each term starts.
--
-- A run goes on while its links pass the test of its kind. A cue such as "after" turns a run
-- round if it stands in all the run's links. Its weight is the product of its terms' weights.
create or replace macro _osql.stretches(mention_table) as table (
    with _links as materialized (
        select
            *,
            coalesce(_is_backward or _is_weaker, false) as _turns,
            case when _bare then 1 else 0 end
            + case when _has_separator then 2 else 0 end
            + case when _starts_item then 4 else 0 end
            + case when _gap <= 8 then 8 else 0 end
            + case when _gap <= 25 then 16 else 0 end
            + case when _gap <= 100 then 32 else 0 end
            + case when _gap is not null then 64 else 0 end
            + case when _is_forward or _is_backward then 128 else 0 end
            + case when _is_stronger or _is_weaker then 256 else 0 end
            + case when _after_between or _is_joined then 512 else 0 end
            + case when _is_range then 1024 else 0 end
            + case when _gap <= 50 and _n_terms > 2 then 2048 else 0 end as _joins
        from _osql.links(mention_table)
    ),

    _kinds as (
        select
            unnest([
                'list', 'commas', 'series', 'phrase', 'sentence', 'passage', 'document',
                'sequence', 'intensity', 'between', 'range', 'topic'
            ]) as _kind,
            unnest([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]) as _bit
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
            list_sort(list(_start::bigint * 65536 + _term)) as _codes,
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
        [(_code % 65536)::integer for _code in _codes] as _terms,
        [(_code // 65536)::integer for _code in _codes] as _starts
    from _turned
);
