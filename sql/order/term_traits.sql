-- `mention_counts`, with how common each term is and how readily it follows a word of degree.
--
-- `_gradable`, from 0 to 1, is how surely the terms are adjectives on a scale.
create or replace macro _osql.term_traits(mention_table, term_table) as table (
    with _joined as (
        select
            _each.*,
            coalesce(_degrees._count, 0) as _graded,
            20 as _rare,  -- rarer terms count as equally rare, so chance counts never break a tie
            0.01 as _usual_graded_share,  -- of the mentions of an adjective on a scale
            0.1 as _prior_graded,
            5 as _prior_mentions
        from query_table(term_table) as _each
        left join _osql.graded(mention_table) as _degrees on _each._term = _degrees._term
    )

    select
        _term,
        _key,
        _n_terms,
        _capitals,
        ln(greatest(_as_typed, _rare)) as _commonness,
        ln((_graded + _prior_graded) / (greatest(_as_typed, _rare) + _prior_mentions)) as _mildness,
        tanh(
            list_avg(list_sort(list(_graded / (_as_typed + _rare)) over ())) / _usual_graded_share
        ) as _gradable
    from _joined
);
