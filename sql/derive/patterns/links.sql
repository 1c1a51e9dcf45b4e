-- The evidence that one profiled term is narrower than another, by their places.
create temp table links as
with evidence as (
    select
        narrow_id,
        broad_id,
        strength
    from _osql.matches
    union all
    -- An English compound is usually a kind of its last word.
    select
        compound.term_id as narrow_id,
        forms.term_id as broad_id,
        compound_strength() as strength
    from profiled as compound
    inner join _osql.forms as forms on split_part(compound.term, ' ', 2) = forms.key
    where
        getvariable('is_english')
        and forms.priority = 1
        and compound.noun_share > least_noun_share()
        and not compound.is_name
)

select
    narrow.place as narrow,
    broad.place as broad,
    _osql.strength_sum(evidence.strength) as strength
from evidence
inner join profiled as narrow on evidence.narrow_id = narrow.term_id
inner join profiled as broad on evidence.broad_id = broad.term_id
group by narrow.place, broad.place;

create temp table link_totals as
with up as (
    select
        narrow,
        _osql.strength_sum(strength) as strength
    from links
    group by narrow
),

down as (
    select
        broad,
        _osql.strength_sum(strength) as strength
    from links
    group by broad
)

select
    profiled.place,
    coalesce(up.strength, 0) as as_narrow,
    coalesce(down.strength, 0) as as_broad
from profiled
left join up on profiled.place = up.narrow
left join down on profiled.place = down.broad;
