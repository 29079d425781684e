-- The moment at which the first of the declared feeds falls due; null if none does.
select min(next_due_at) from core.feeds
