-- The `token_lists` of the structures and stretches of prose that may list one of the terms.
--
-- Those with more of the terms come first; beyond a few hundred, a fixed sample is taken.
create or replace macro _osql.seed_lists(query_terms, within) as table (
    with _mentions as materialized (select * from _osql.mentions(query_terms, within)),

    _neighboured as (
        select
            *,
            coalesce(
                lag(_term) over _reading != _term and _start - lag(_stop) over _reading < 40, false
            ) as _in_company
        from _mentions
        window _reading as (partition by _doc order by _start, _term)
    ),

    _sampled as (
        select * from _neighboured
        qualify row_number() over (partition by _in_company order by hash(_doc, _start)) <= 5000
    ),

    _beside as (
        select
            _doc,
            _start,
            _in_company,
            unnest([_start - 2, _start - 1, _stop, _stop + 1]) as _position
        from _sampled
    ),

    _joined as (
        select
            _token._doc,
            min(_token._start) as _start,
            bool_or(_token._in_company) as _in_company,
            count(*) > 1 as _is_flanked
        from _osql.tokens_at('_beside') as _token
        inner join _osql.joints() as _joint on _token._word_id = _joint._word_id
        group by _token._doc, _token._start // 40
    ),

    _in_prose as (
        select
            hash(_doc, _start) as _listing,
            'prose' as _kind,
            _doc,
            _start - 70 as _from,
            _start + 90 as _to
        from _joined
        qualify
            row_number() over (partition by _in_company order by _is_flanked desc, _listing asc)
            <= 250
    ),

    _items as materialized (select * from _osql.item_stretches('_sampled')),

    _holders as (
        select _items._listing
        from _items
        inner join _mentions
            on
                _items._doc = _mentions._doc
                and _mentions._start between _items._from and least(
                    _items._to - 1, _items._from + 8
                )
        group by _items._listing
        order by count(distinct _mentions._term) desc, _items._listing asc
        limit 200
    ),

    _stretches as materialized (
        select * from _in_prose
        union all
        select _items.* from _items
        inner join _holders on _items._listing = _holders._listing
    )

    select * from _osql.token_lists('_stretches')
);
