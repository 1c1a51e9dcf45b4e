insert into _osql.terms
with sizes as (
    select
        term_id,
        count(*) as n_features,
        _osql.stable_sum(weight) as weight_sum,
        sqrt(_osql.stable_sum(weight * weight)) as weight_norm
    from _osql.vectors
    group by term_id
)

select
    kept_terms.term_id,
    kept_terms.term,
    kept_terms.count,
    coalesce(sizes.n_features, 0) as n_features,
    coalesce(sizes.weight_sum, 0) as weight_sum,
    coalesce(sizes.weight_norm, 0) as weight_norm
from kept_terms
left join sizes on kept_terms.term_id = sizes.term_id
order by kept_terms.term_id;

insert into _osql.features
select kept_features.* from kept_features
semi join feature_totals on kept_features.feature_id = feature_totals.feature_id
order by kept_features.feature_id;

-- A word that is itself a term resolves to that term; any other, to its commonest one.
insert into _osql.forms
with listed as (
    select * from spellings
    union all by name
    select
        term as form,
        term_id,
        0 as count
    from kept_terms
),

summed as (
    select
        _osql.lookup_key(form) as key,
        form,
        term_id,
        sum(count) as count
    from listed
    group by form, term_id
)

select
    summed.*,
    row_number() over (
        partition by summed.key
        order by
            summed.form = kept_terms.term desc,
            summed.count desc,
            kept_terms.count desc,
            kept_terms.term asc,
            summed.form asc
    ) as priority
from summed
inner join kept_terms on summed.term_id = kept_terms.term_id
where summed.key is not null
order by summed.key, priority;
