-- Ranges of term ids that hold about $size counts each.
with parts as (
    select
        term_id,
        floor(sum(n_rows) over (order by term_id) / $size) as part
    from term_totals
)

select
    min(term_id) as first_id,
    max(term_id) as last_id
from parts
group by part
order by part;
