-- One row per feed, with how fresh it is.
-- open_incidents: Its incidents that are open, acknowledged or not.
create view feeds as
with opened as (
    select feed, count(*) as incidents
    from core.incidents
    where is_open
    group by feed
)

select
    feeds.feed as feed,
    feeds.is_declared as is_declared,
    feeds.rhythm as rhythm,
    feeds.files as files,
    feeds.papers as papers,
    feeds.first_arrived_on as first_arrived_on,
    feeds.last_arrived_on as last_arrived_on,
    feeds.last_new_paper_on as last_new_paper_on,
    feeds.next_due_at as next_due_at,
    coalesce(opened.incidents, 0) as open_incidents
from core.feeds
left join opened on opened.feed = feeds.feed
