-- The `token_lists` of all structures, and of the prose in which joints follow each other closely.
--
-- Of a corpus of more than `most_tokens`, a fixed sample of documents is read.
create or replace macro _osql.corpus_lists(within, most_tokens) as table (
    with _read as materialized (
        select _document.doc_id as _doc
        from _osql.documents as _document
        left join _osql.chosen_documents(within) as _chosen on _document.doc_id = _chosen._doc
        where within is null or _chosen._doc is not null
        qualify
            sum(_document.n_tokens) over (order by hash(_document.doc_id), _document.doc_id)
            - _document.n_tokens < most_tokens
    ),

    _signs as (select distinct _word_id from _osql.joints()),

    _spaced as (
        select
            _doc,
            _position,
            coalesce(_position - lag(_position) over _reading > 8, true) as _opens
        from _osql.postings('_signs', null, false)
        where _doc in (select _each._doc from _read as _each)
        window _reading as (partition by _doc order by _position)
    ),

    _grouped as (
        select
            *,
            count_if(_opens) over (partition by _doc order by _position) as _group
        from _spaced
    ),

    _stretches as materialized (
        select
            hash(_doc, _group) as _listing,
            'prose' as _kind,
            _doc,
            min(_position) - 8 as _from,
            max(_position) + 9 as _to
        from _grouped
        group by _doc, _group
        having count(*) between 2 and 80
        union all
        select * from _osql.item_stretches('_read')
    )

    select * from _osql.token_lists('_stretches')
);
