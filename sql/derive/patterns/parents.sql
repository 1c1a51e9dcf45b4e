-- Each term's strongest broader terms. The 1 keeps a single match from looking like certainty.
select
    links.narrow as source,
    links.broad as target,
    links.strength / (link_totals.as_narrow + 1) as weight
from links
inner join link_totals on links.narrow = link_totals.place
qualify
    row_number() over (partition by links.narrow order by links.strength desc, links.broad asc)
    <= most_parents();
