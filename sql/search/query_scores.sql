-- The documents that match the words in a table from `search_words`, and have all quoted phrases.
--
-- `_score` is the sum of BM25, and `_at` is where the weightiest word first stands. With `nearness`
-- above 0, two neighbours of the query that stand within three tokens count as one more term.
create or replace macro _osql.query_scores(word_table, phrase_table, nearness, within) as table (
    with _found as materialized (select * from _osql.postings(word_table, within, false)),

    _following as (
        select
            *,
            lag(_term) over _reading as _term_before,
            _position - lag(_position) over _reading as _gap
        from _found
        where nearness > 0
        window _reading as (partition by _doc order by _position, _term)
    ),

    -- A pair goes by the negative number of its later word.
    _hits as materialized (
        select
            _term,
            _variant,
            _doc,
            _position,
            _share
        from _found
        union all
        select
            -greatest(_term, _term_before) as _term,
            0 as _variant,
            _doc,
            _position,
            1 as _share
        from _following
        where abs(_term - _term_before) = 1 and _gap between 1 and 3
    ),

    _weights as (
        select distinct
            _term,
            _repeats
        from query_table(word_table)
    ),

    _sums as (
        select
            _doc,
            _osql.stable_sum(_score * coalesce(_repeats, nearness)) as _score,
            max_by(_first, (_score, -_first)) as _at
        from _osql.bm25('_hits', within)
        left join _weights using (_term)
        group by _doc
    ),

    _complete as (
        select
            _doc,
            min(_start) as _phrase_at
        from query_table(phrase_table)
        group by _doc
        having count(distinct _term) = max(_n_phrases)
    )

    select
        _doc,
        _score,
        coalesce(_phrase_at, _at) as _at
    from _sums
    left join _complete using (_doc)
    where _phrase_at is not null or (select max(_n_phrases) from query_table(phrase_table)) = 0
);
