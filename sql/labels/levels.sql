-- Where each label stands on a scale, given its `label_tokens`.
--
-- `_head` is what remains without the words of degree and level, and those that all labels share.
-- `_position` compares among labels of one head, and is null if the label says nothing of it.
create or replace macro _osql.levels(token_table) as table (
    with _given as materialized (
        select
            *,
            _place = max(_place) over (partition by _term) as _is_last,
            count(distinct _term) over (partition by _word) as _n_labels,
            count(distinct _term) over () as _n_terms,
            -- Early 1990s is no amount below zero; 2 days early is.
            case
                when _word not in ('early', 'late') or _is_last then _meanings['direction']
            end as _pole
        from query_table(token_table)
    ),

    -- Initials are read only where every label is one, and m is among them: S, M, L, XL.
    _column as (
        select
            bool_or(_word = 'm')
            and count(*) filter (where _is_last and _meanings['initial'] is not null)
            = max(_n_terms)
            and max(_n_terms) > 2 as _has_initials,
            bool_or(_word = 'h') as _has_high,
            count(distinct _pole) = 2 as _has_both_poles
        from _given
    ),

    -- unlikely is the negation of likely, if that is a level or stands in another label.
    _negated as (
        select
            _given._word as _negation,
            min(_given._word[length(_prefix.word) + 1:]) as _stem
        from _given
        inner join _osql.all_label_words as _prefix on starts_with(_given._word, _prefix.word)
        where
            _prefix.role = 'negating prefix'
            and _given._meanings is null
            and length(_given._word) > length(_prefix.word) + 2
            and _given._word[length(_prefix.word) + 1:] in (
                select _other._word from _given as _other
                union all
                select word from _osql.all_label_words
                where role = 'level' and value != 0
            )
        group by _given._word
    ),

    _stem_levels as (
        select
            word as _stem,
            min(value) as _stem_level
        from _osql.all_label_words
        where role = 'level'
        group by word
    ),

    _roles as (
        select
            _given._term,
            _given._place,
            coalesce(_negated._stem, _given._word) as _word,
            _negated._stem is not null as _is_negated,
            case
                when _has_initials and _word = 'l' and _has_high then -1
                when _has_initials and _is_last then _meanings['initial']
                when _is_last and _place > 1 and _word in ('+', '-') then (_word || '0.5')::double
                when _word in ('+', '-') then null
                else coalesce(_meanings['level'], _stem_level, _meanings['bound'])
            end as _level,
            _meanings['degree'] as _degree,
            case when _has_both_poles then _pole end as _direction,
            _has_both_poles,
            _meanings['bound'] is not null as _is_bound,
            _level is null and _degree is null and _meanings['filler'] is null
            and (
                _word not in ('a', 'an')
                or _is_last
                or lead(_word) over (partition by _given._term order by _given._place) in ('+', '-')
            )
            and regexp_matches(_word, '^[\pL\d]') as _is_content,
            -- A word in every label tells none apart: "of education", "high school".
            _n_labels = _n_terms and _level is null as _is_shared,
            _meanings['level'] is not null and _word = 'neither' as _is_neither
        from _given
        cross join _column
        left join _negated on _given._word = _negated._negation
        left join _stem_levels on _negated._stem = _stem_levels._stem
    ),

    _parts as (
        select
            _term,
            bool_or(_is_neither) as _is_neither,
            coalesce(string_agg(_word, ' ' order by _place) filter (
                where _is_content and not _is_shared
            ), '') as _own_head,
            string_agg(_word, ' ' order by _place) filter (where not _is_shared) as _unshared,
            string_agg(distinct _word, ' ' order by _word) filter (where _level is not null)
                as _level_words,
            avg(_level) as _level,
            min(_level) as _lowest,
            bool_or(_level = -1 and not _is_bound) and bool_or(_level = 1 and not _is_bound)
                as _has_opposed_words,
            count(*) as _own_words,
            max(_direction) as _direction,
            avg(_level) filter (where _direction is null) as _extent,
            bool_or(_has_both_poles) as _has_both_poles,
            product(_degree) as _degree,
            bool_or(_is_negated) as _is_negated,
            bool_or(_is_content and _is_shared) as _has_shared_head
        from _roles
        group by _term
    ),

    -- Between a loss and a gain, "no effect" is the midpoint.
    _centred as (
        select
            * replace (
                _is_neither
                or coalesce(_has_both_poles and _level_words = 'no' and _own_words > 1, false)
                    as _is_neither
            )
        from _parts
    ),

    _headed as (
        select
            *,
            case when _is_neither then '' else _own_head end as _head,
            -- With one pole alone, the degrees measure how much there is of it: not at all hard.
            count(distinct _level_words) over () = 1
            and count(_level_words) over () = count(*) over ()
                as _has_one_pole
        from _centred
    ),

    _placed as (
        select
            *,
            bool_or(_is_negated) over () as _has_negation,
            count(*) over _same_head as _n_of_head,
            bool_or(_degree is not null or _is_negated) over _same_head as _head_has_degrees
        from _headed
        window _same_head as (partition by _head)
    )

    select
        _term,
        _head,
        _unshared,
        _level is not null as _has_level,
        _direction,
        coalesce(_lowest = -3 and _degree is null and not _is_negated and not _is_neither, false)
        or coalesce(_degree = -2 and _head = '' and _level is null, false) as _is_nothing,
        case when _is_negated then -1 else 1 end * case
            when _is_neither then 0
            when _direction is not null and _extent is not null and _degree is null
                then _direction * 2 ** _extent  -- a small increase
            when _has_opposed_words then null  -- "poor support" is no midpoint
            when _has_one_pole then coalesce(_degree, 1)
            -- Nothing can be less than never, or more than always.
            when abs(_level) = 3 and _degree > 0 then _level * least(_degree, 1) ** 1.5
            when _level is not null then _level * coalesce(_degree, 1)
            -- Alone, a degree stands among the levels: a little is below some, and very above.
            when
                _head = ''
                and not _has_negation
                and (_degree is not null or _head_has_degrees and _has_shared_head)
                then case
                    when _degree < 0 then _degree - 1.5
                    when _degree < 0.6 then (_degree - 0.6) * 2.5
                    else (coalesce(_degree, 1) - 0.6) * 1.5
                end
            when _degree is not null then _degree
            when _n_of_head > 1 and (_head != '' or _has_shared_head)
                then (_head_has_degrees or _is_negated)::double
        end as _position,
        _n_of_head
    from _placed
);
