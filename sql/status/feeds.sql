-- One row per feed, with how fresh it is.
select feed, rhythm, papers, last_arrived_on, last_new_paper_on, next_due_at
from core.feeds
order by feed
