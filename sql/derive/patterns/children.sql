-- Each term's strongest narrower terms.
select
    broad as source,
    narrow as target,
    ln(1 + strength) as weight
from links
qualify
    row_number() over (partition by broad order by strength desc, narrow asc) <= most_children();
