-- The `_place` of each label that declines to answer. None if fewer than two would remain.
--
-- A phrase may stand anywhere in the label ("I prefer not to say"). A single word must begin it, or
-- a part of it ("Other party", "DK/Refused").
create or replace macro _osql.non_answers(query_terms) as table (
    with _query as (select query_terms::varchar[] as _terms),

    _listed as (
        select
            len(_terms) as _n_terms,
            generate_subscripts(_terms, 1) as _place,
            unnest(_terms) as _label
        from _query
    ),

    _padded as (
        select
            *,
            regexp_replace(
                regexp_replace(' ' || _osql.label_text(_label) || ' ', '[/(,;:]', ' / ', 'g'),
                '[-\s.)0-9]+', ' ', 'g'
            ) as _text,
            -- Surveys code a missing answer as -99 or 999, among bands that are no bare numbers.
            regexp_full_match(_label, '-[1789]|-(77|88|9[789])|-?(777|888|99+[789])') as _is_code
        from _listed
    ),

    _found as (
        select
            _place,
            _n_terms
        from _padded
        inner join _osql.all_label_words as _known
            on contains(
                ' /' || _text, case when contains(_known.word, ' ') then ' ' else '/ ' end
                || _known.word || ' '
            )
        where _known.role = 'non-answer'
        union
        select
            _place,
            _n_terms
        from _padded
        qualify
            _is_code
            and not bool_or(not _is_code and regexp_matches(_label, '^[-−(\[]|^[\d.,]+$')) over ()
    )

    select _place from _found
    qualify count(*) over () <= _n_terms - 2
);
