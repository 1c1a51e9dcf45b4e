-- For two labels that differ by a prefix alone (bilateral, trilateral): whether `_a` comes first.
--
-- `label_table` has `_term` and `_phrase`. A word without a scaling prefix stands at 0.
create or replace macro _osql.prefix_votes(label_table) as table (
    with _prefixes as (
        select
            word as _prefix,
            role as _role,
            value as _value
        from _osql.all_label_words
        where role in ('counting prefix', 'scaling prefix')
        union all
        select
            '' as _prefix,
            'scaling prefix' as _role,
            0 as _value
    ),

    -- A vowel may join the two parts: pent-a-gon, mon-o-poly.
    _parted as (
        select
            _term,
            _role,
            _value,
            unnest(list_distinct([
                ltrim(lower(_phrase)[length(_prefix) + 1:], '- '),
                case
                    when _role = 'counting prefix' then regexp_extract(
                        lower(_phrase)[length(_prefix) + 1:], '^[aiou](.+)', 1
                    )
                end
            ])) as _stem
        from query_table(label_table)
        inner join _prefixes on starts_with(lower(_phrase), _prefix)
    )

    select
        _a._term as _one,
        _b._term as _other,
        sign(sum(sign(_b._value - _a._value))) as _by_prefix
    from _parted as _a
    inner join _parted as _b on _a._role = _b._role and _a._stem = _b._stem
    where length(_a._stem) > 2
    group by _a._term, _b._term
);
