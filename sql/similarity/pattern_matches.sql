-- The patterns that present u as a kind of v, strongest first, each with a quotation.
--
-- Returns  pattern, count, strength (the count, weighted by how sure each match is), quotation
-- Example  from pattern_matches('juice', 'food');
create or replace macro pattern_matches(u, v) as table (
    with _one_pair as materialized (
        select * from _osql.typed_pair(_osql.checked('{build_id}', u), v)
    )

    select
        _match.pattern,
        _match.count,
        _match.strength,
        _match.quotation
    from _one_pair
    inner join _osql.matches as _match
        on _one_pair.narrow_id = _match.narrow_id and _one_pair.broad_id = _match.broad_id
    order by _match.strength desc, _match.pattern asc
);
