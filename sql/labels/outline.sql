-- One row that tells which of the dearer macros can have anything to say about a list of labels.
--
-- `_may_speak`: some label is more than a plain word that no list knows.
-- `_may_abbreviate`: there are several, and all are short.
create or replace macro _osql.outline(query_terms) as table (
    with _query as (select query_terms::varchar[] as _terms),

    _listed as (select unnest(_terms) as _label from _query),

    _known as (
        select
            list(word) as _words,
            string_agg(word, '|') filter (where role like '% prefix') as _prefixes
        from _osql.all_label_words
    )

    select
        bool_or(
            not regexp_full_match(_label, '\pL\p{Ll}{3,}')
            or list_has_any(_words, [lower(_label), rtrim(lower(_label), 's')])
            or regexp_matches(
                lower(_label),
                '^(v|under|over|lower|upper|' || _prefixes || ')|noon|midn|^[ix]+[abc]?$'
            )
        ) as _may_speak,
        count(*) > 2 and bool_and(regexp_full_match(_label, '\pL{2,5}\.?')) as _may_abbreviate
    from _listed
    cross join _known
);
