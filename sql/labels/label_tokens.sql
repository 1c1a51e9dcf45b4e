-- The parts of each label in a table of `_term` and `_text`: numbers, signs, words and phrases.
--
-- `_meanings` maps each role that a part can have to its value there. An unknown word may
-- abbreviate a word of degree or level (mod, vhigh), if another label has one.
create or replace macro _osql.label_tokens(text_table) as table (
    with _known as materialized (
        select
            _row.word as _word,
            map(list(_row.role), list(_row.value)) as _meanings,
            bool_or(_row.role in ('degree', 'level')) as _grades
        from (
            select distinct on (word, role)
                word,
                role,
                value
            from _osql.all_label_words
            where role not in ('non-answer', 'ignored') and role not like '% prefix'
            order by word, role, value
        ) as _row
        group by _row.word
    ),

    _split as (
        select
            _term,
            regexp_extract_all(
                -- A letter of degree comes off a word or an initial: vhigh, xl.
                regexp_replace(
                    regexp_replace(_text, '\b(x{1,6})([sl])\b', '\1 \2', 'g'),
                    '(\pL)-(\pL)',
                    '\1 \2',
                    'g'
                ),
                '\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|\d*\.\d+|\d+|\pL+(?:''\pL+)?|[<>]=?|[-+/''"]'
            ) as _words
        from query_table(text_table)
    ),

    _typed as (
        select
            _term,
            generate_subscripts(_words, 1) as _place,
            unnest(_words) as _word
        from _split
    ),

    _guesses as (
        select
            _typed._term,
            _typed._place,
            case
                when _typed._word = _known._word then [_known._word]
                when _typed._word = _known._word || 's' and not _known._grades then [_known._word]
                when _typed._word = 'v' || _known._word then ['v', _known._word]
                when _typed._word = 'very' || _known._word then ['very', _known._word]
                when _typed._word || 's' = _known._word then null  -- a singular is no abbreviation
                when length(_typed._word) in (3, 4) and starts_with(_known._word, _typed._word)
                    then [_known._word]
            end as _words,
            _typed._word = _known._word or not _known._grades as _is_sure,
            _known._grades,
            (_typed._word != _known._word, length(_known._word), _known._word) as _doubt
        from _typed
        inner join _known
            on
                _typed._word = _known._word
                or length(_known._word) > 1 and not contains(_known._word, ' ') and case
                    when _known._grades then length(_typed._word) > 2
                    else _typed._word = _known._word || 's'
                end
        where _words is not null
    ),

    -- A word that the corpus knows well stands for itself, unless it is as short as med.
    _chosen as (
        select
            _term,
            _place,
            min_by(_words, _doubt) as _words
        from _guesses as _guess
        where
            _is_sure
            or _term != (
                select min(_other._term) from _guesses as _other
                where _other._is_sure and _other._grades
            )
            or _term != (
                select max(_last._term) from _guesses as _last
                where _last._is_sure and _last._grades
            )
        group by _term, _place
    ),

    _spelled as (
        select
            _typed._term,
            flatten(list(coalesce(_chosen._words, [_typed._word]) order by _typed._place)) as _words
        from _typed
        left join _chosen on _typed._term = _chosen._term and _typed._place = _chosen._place
        group by _typed._term
    ),

    _stretches as (
        select
            _term,
            _place,
            _length,
            list_aggregate(_words[_place:_place + _length - 1], 'string_agg', ' ') as _word
        from (
            select
                *,
                generate_subscripts(_words, 1) as _place
            from _spelled
        ) as _placed
        inner join range(1, 5) as _lengths (_length) on _place + _length - 1 <= len(_words)
    ),

    -- The longest phrase at each place, unless an earlier one reaches over it.
    _longest as (
        select
            _stretches.*,
            _known._meanings
        from _stretches
        left join _known on _stretches._word = _known._word
        where _length = 1 or _known._word is not null
        qualify _length = max(_length) over (partition by _term, _place)
    )

    select
        _term,
        _place,
        _word,
        _meanings
    from _longest
    qualify _place >= coalesce(
        max(_place + _length) over (
            partition by _term order by _place rows between unbounded preceding and 1 preceding
        ),
        0
    )
);
