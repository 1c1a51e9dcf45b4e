-- The runs of the prose and of the structures: `_kind`, `_doc`, `_weight`, `_terms`, `_starts`.
--
-- A run is there again as `announced` if words such as "in this order" come just before it.
create or replace macro _osql.all_runs(mention_table) as table (
    with _listed as materialized (select * from _osql.listed_mentions(mention_table)),

    -- The heads of an index's or a menu's items would read as a list in the prose too.
    _doubted as (
        select
            _doc,
            _start,
            min(_trust) as _trust
        from _listed
        where _trust < 0.25 and _offset < 3 and not _is_row
        group by _doc, _start
    ),

    _in_prose as materialized (
        select
            _mention.*,
            case when _doubted._trust is null then 1 else 0.25::double end as _trust
        from query_table(mention_table) as _mention
        left join _doubted on _mention._doc = _doubted._doc and _mention._start = _doubted._start
        where _doubted._trust is distinct from 0
    ),

    _stretched as materialized (select * from _osql.stretches('_in_prose')),

    _found as materialized (
        select
            *,
            list_min(_starts) as _opens_at
        from _stretched
        union all by name
        select
            * exclude (_is_numbered),
            unnest(case when _is_numbered then ['structure', 'numbered'] else ['structure'] end)
                as _kind
        from _osql.structure_runs('_listed')
        where _weight >= 0.1  -- any long list has a few common words somewhere
    ),

    _long as (
        select * from _found
        where _kind = 'structure' or _kind = 'series' and len(_terms) > 2
    ),

    _introductions as (
        select distinct
            _doc,
            _opens_at - 40 as _from,
            _opens_at as _to
        from _long
    )

    select * exclude (_opens_at) from _found

    union all

    -- A case of an event log is a numbered list, however often it is repeated.
    select * replace (unnest(['structure', 'numbered']) as _kind) from _stretched
    where
        _kind = 'document'
        and _doc in (
            select _block.doc_id from _osql.blocks as _block
            where _block.kind = 'event'
        )

    union all

    select * exclude (_opens_at) replace ('announced' as _kind) from _long
    semi join _osql.cues_in('_introductions') as _cue
        on _long._doc = _cue._doc and _long._opens_at = _cue._to and _cue._role = 'announcement'
);
