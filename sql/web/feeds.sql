-- One row per feed, those with open incidents first.
select
    feed,
    is_declared,
    rhythm,
    files,
    papers,
    first_arrived_on,
    last_arrived_on,
    last_new_paper_on,
    next_due_at,
    open_incidents
from feeds
order by open_incidents desc, last_arrived_on desc, feed
