-- Adds `signals`, the named values that `hybrid` weighs, to a table of inclusion measures.
--
-- The list is null if a term has no profile. The defaults are round numbers to which the weights
-- were fitted, so a change calls for a new fit.
create or replace macro _osql.signals(
    measure_table,
    -- A floor keeps a logarithm finite, and makes all values far below it count alike.
    share_floor := 0.003,
    role_floor := 0.001,
    apinc_floor := 0.0001,
    cosine_floor := 0.001,
    -- Added to a term's count, so that one match does not settle the role of a rare term.
    prior_count := 20,
    -- The shares at which a term is half a noun, or half a verb.
    half_noun := 0.03,
    half_verb := 0.1
) as table (
    with _measured_pairs as materialized (
        select * from query_table(measure_table)
    ),

    _matched as (
        select
            _pair.narrow_id,
            _pair.broad_id,
            _osql.strength_sum(_match.strength) as strength
        from _measured_pairs as _pair
        inner join _osql.matches as _match
            on _pair.narrow_id = _match.narrow_id and _pair.broad_id = _match.broad_id
        group by _pair.narrow_id, _pair.broad_id
    ),

    _shared as (
        select _share.*
        from _measured_pairs as _pair
        inner join _osql.shares as _share
            on _pair.narrow_id = _share.narrow_id and _pair.broad_id = _share.broad_id
    ),

    _profiled as not materialized (
        select
            _profile.*,
            _term.count
        from _osql.profiles as _profile
        inner join _osql.terms as _term on _profile.term_id = _term.term_id
    ),

    _described as (
        select
            _pair.narrow_id,
            _pair.broad_id,
            _u.family_id = _v.family_id as _is_family,
            _osql.resemblance(_u.own, _v.own) as _resemblance,
            _osql.resemblance(_u.own, _v.below) as _like_hyponyms,
            _osql.resemblance(_u.above, _v.below) as _hypernyms_like_hyponyms,
            _osql.resemblance(_u.own, _v.above) as _like_hypernyms,
            _u.as_narrow / (_u.count + prior_count) as _narrow_as_narrow,
            _v.as_narrow / (_v.count + prior_count) as _broad_as_narrow,
            _v.as_broad / (_v.count + prior_count) as _broad_as_broad,
            _v.count as _broad_count,
            _v.noun_share / (_v.noun_share + half_noun) as _broad_is_noun,
            _v.verb_share / (_v.verb_share + half_verb) as _broad_is_verb,
            _u.verb_share / (_u.verb_share + half_verb) as _narrow_is_verb
        from _measured_pairs as _pair
        inner join _profiled as _u on _pair.narrow_id = _u.term_id
        inner join _profiled as _v on _pair.broad_id = _v.term_id
    )

    select
        _pair.*,
        _pair.lin > 0 or coalesce(_matched.strength, _shared.share, 0) > 0 as has_evidence,
        case
            when _is_family is not null then [
                ('constant', 1),
                ('pattern matches', ln(1 + coalesce(_matched.strength, 0))),
                ('smoothed pattern share', ln(share_floor + coalesce(_shared.share::double, 0))),
                ('u like v''s hyponyms', _like_hyponyms),
                ('u''s hypernyms like v''s hyponyms', _hypernyms_like_hyponyms),
                ('u like v''s hypernyms', _like_hypernyms),
                ('u as a hyponym', ln(role_floor + _narrow_as_narrow)),
                ('v as a hyponym', ln(role_floor + _broad_as_narrow)),
                ('v as a hypernym', ln(role_floor + _broad_as_broad)),
                ('apinc', ln(apinc_floor + apinc)),
                ('cosine', ln(cosine_floor + cosine)),
                ('u like v', _resemblance),
                ('u like v, squared', greatest(0, _resemblance) ** 2),
                ('same word family', _is_family::double),
                ('count of v', ln(_broad_count)),
                ('v is a noun', _broad_is_noun),
                ('v is a verb', _broad_is_verb),
                ('u is a verb', _narrow_is_verb)
            ]::struct(signal varchar, value double)[]
        end as signals
    from _measured_pairs as _pair
    left join _described
        on _pair.narrow_id = _described.narrow_id and _pair.broad_id = _described.broad_id
    left join _matched
        on _pair.narrow_id = _matched.narrow_id and _pair.broad_id = _matched.broad_id
    left join _shared
        on _pair.narrow_id = _shared.narrow_id and _pair.broad_id = _shared.broad_id
);
