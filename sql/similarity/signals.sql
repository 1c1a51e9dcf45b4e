-- Adds `signals`, the list of numbers that `hybrid` weighs, to a table of inclusion measures.
--
-- `hybrid_weights` names them in the same order. The list is null if a term has no profile.
create or replace macro _osql.signals(measure_table) as table (
    with _measured_pairs as materialized (
        select * from query_table(measure_table)
    ),

    _matched as (
        select
            _pair.narrow_id,
            _pair.broad_id,
            sum((_match.strength * 1000)::bigint) / 1000 as strength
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
            _u.as_narrow / (_u.count + 20) as _narrow_as_narrow,
            _v.as_narrow / (_v.count + 20) as _broad_as_narrow,
            _v.as_broad / (_v.count + 20) as _broad_as_broad,
            _v.count as _broad_count,
            _v.noun_share / (_v.noun_share + 0.03) as _broad_is_noun,
            _v.verb_share / (_v.verb_share + 0.1) as _broad_is_verb,
            _u.verb_share / (_u.verb_share + 0.1) as _narrow_is_verb
        from _measured_pairs as _pair
        inner join _profiled as _u on _pair.narrow_id = _u.term_id
        inner join _profiled as _v on _pair.broad_id = _v.term_id
    )

    select
        _pair.*,
        _pair.lin > 0 or coalesce(_matched.strength, _shared.share, 0) > 0 as has_evidence,
        case
            when _is_family is not null then [
                1,
                ln(1 + coalesce(_matched.strength, 0)),
                ln(0.003 + coalesce(_shared.share::double, 0)),
                _like_hyponyms,
                _hypernyms_like_hyponyms,
                _like_hypernyms,
                ln(0.001 + _narrow_as_narrow),
                ln(0.001 + _broad_as_narrow),
                ln(0.001 + _broad_as_broad),
                ln(0.0001 + apinc),
                ln(0.001 + cosine),
                _resemblance,
                greatest(0, _resemblance) ** 2,
                _is_family::double,
                ln(_broad_count),
                _broad_is_noun,
                _broad_is_verb,
                _narrow_is_verb
            ]
        end as signals
    from _measured_pairs as _pair
    left join _described
        on _pair.narrow_id = _described.narrow_id and _pair.broad_id = _described.broad_id
    left join _matched
        on _pair.narrow_id = _matched.narrow_id and _pair.broad_id = _matched.broad_id
    left join _shared
        on _pair.narrow_id = _shared.narrow_id and _pair.broad_id = _shared.broad_id
);
