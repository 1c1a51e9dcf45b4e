-- For each pair of neighbours in a list of terms: the two best runs that hold both, as text.
--
-- Runs that agree with the list come first, then tight ones, then long ones. `_link` counts from 1.
create or replace macro _osql.quotations(query_terms, within) as table (
    with _mentions as materialized (select * from _osql.mentions(query_terms, within)),

    _holding as (
        select
            _kind,
            _doc,
            _terms,
            _starts,
            _weight,
            unnest(_terms) as _link,
            unnest(_starts) as _one
        from _osql.stretches('_mentions')
        where _kind in ('list', 'series', 'sentence', 'document')
    ),

    _pairs as (
        select
            *,
            _starts[list_position(_terms, _link + 1)] as _other
        from _holding
        where list_contains(_terms, _link + 1)
    ),

    _ranked as (
        select
            _link,
            _doc,
            least(_one, _other) as _low,
            greatest(_one, _other) as _high,
            row_number() over (
                partition by _link order by
                    list_position(_terms, _link + 1) < list_position(_terms, _link) asc,
                    _high - _low > 25 asc, _kind = 'document' asc, _kind != 'list' asc,
                    len(_terms) desc, _weight desc, _high - _low asc, _doc asc, _low asc
            ) as _rank
        from _pairs
    ),

    _chosen as materialized (
        select
            _link,
            _doc,
            min(_rank) as _rank,
            min_by(_low, _rank) as _low,
            min_by(_high, _rank) as _high
        from _ranked
        group by _link, _doc
        qualify row_number() over (partition by _link order by min(_ranked._rank)) <= 2
    ),

    _passages as materialized (
        select distinct
            _passage.doc_id as _doc,
            _passage.first_position as _first,
            regexp_extract_all(_passage.text, '[^\t\n\v\f\r ]+') as _chunks
        from _osql.passages as _passage
        inner join _chosen on _passage.doc_id = _chosen._doc
        where
            _passage.first_position <= _chosen._high + 12
            and _passage.first_position + _passage.n_tokens >= _chosen._low - 12
    ),

    _chunks as (
        select
            _doc,
            _first,
            generate_subscripts(_chunks, 1) as _index,
            unnest(_chunks) as _text
        from _passages
    ),

    -- No token reaches across white space, so the chunks' token counts add up to positions.
    _sized as (
        select
            *,
            len(_osql.split_words(_text)) as _size
        from _chunks
    ),

    _placed as (
        select
            *,
            _first + sum(_size) over (partition by _doc, _first order by _index) as _stop,
            _stop - _size as _start
        from _sized
    ),

    _near as (
        select
            _chosen._link,
            _chosen._rank,
            _chosen._doc,
            _placed._first,
            _placed._index,
            _placed._text,
            _chosen._high - _chosen._low > 25 and _placed._start > _chosen._low + 12 as _second_part
        from _chosen
        inner join _placed on _chosen._doc = _placed._doc
        where
            _placed._stop > _chosen._low - 12
            and _placed._start <= _chosen._high + 12
            and (_placed._start <= _chosen._low + 12 or _placed._stop > _chosen._high - 12)
    )

    select
        _near._link,
        _document.id as _id,
        _source.name as _source,
        concat_ws(
            ' … ',
            string_agg(_near._text, ' ' order by _near._first, _near._index)
            filter (where not _near._second_part),
            string_agg(_near._text, ' ' order by _near._first, _near._index)
            filter (where _near._second_part)
        ) as _text
    from _near
    inner join _osql.documents as _document on _near._doc = _document.doc_id
    inner join _osql.sources as _source on _document.source_id = _source.source_id
    group by _near._link, _near._rank, _document.id, _source.name
    order by _near._link, _near._rank
);
