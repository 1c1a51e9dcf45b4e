-- The pairs that `hybrid` ranks for each seed_id, beyond the seed's nearest terms by LIN: those
-- with the most pattern evidence, and the seed's word family.
create or replace macro _osql.hybrid_candidates(
    seed_table, seed_is_narrow, most_by_patterns := 500
) as table (
    with _by_patterns as (
        select
            _share.narrow_id,
            _share.broad_id
        from query_table(seed_table) as _seed
        inner join _osql.shares as _share
            on
                _seed.seed_id
                = case when seed_is_narrow then _share.narrow_id else _share.broad_id end
        inner join _osql.terms as _other
            on
                _other.term_id
                = case when seed_is_narrow then _share.broad_id else _share.narrow_id end
        qualify
            row_number() over (
                partition by _seed.seed_id order by _share.share desc, _other.term asc
            ) <= most_by_patterns
    )

    select * from _by_patterns
    union all
    select
        case when seed_is_narrow then _own.term_id else _relative.term_id end as narrow_id,
        case when seed_is_narrow then _relative.term_id else _own.term_id end as broad_id
    from query_table(seed_table) as _seed
    inner join _osql.profiles as _own on _seed.seed_id = _own.term_id
    inner join _osql.profiles as _relative on _own.family_id = _relative.family_id
);
