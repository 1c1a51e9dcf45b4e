-- The occurrences of the phrases that a query has in double quotes, as `spans`, with `_n_phrases`.
--
-- One more row has no `_doc`, so that their number is always known.
create or replace macro _osql.phrase_hits(query_text, within) as table (
    with _quoted as materialized (
        select [
            _phrase for _phrase in regexp_extract_all(
                translate(query_text::varchar, '“”„', '"""'), '"([^"]*)"', 1
            ) if regexp_matches(_phrase, '[\pL\pN]')
        ] as _phrases
    )

    select
        _term,
        _doc,
        _start,
        (select len(_phrases) from _quoted) as _n_phrases
    from _osql.spans((select _phrases from _quoted), within)
    union all by name
    select len(_phrases) as _n_phrases from _quoted
);
