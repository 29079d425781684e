-- One row per feed and day with a loaded file.
-- These counts are made afresh, since a late file or a merge changes which papers were new.
with arrivals as (
    select
        feed,
        arrived_on as day,
        count(*) as files,
        sum(records_read)::bigint as records,
        list_distinct(flatten(list(fields))) as fields
    from core.files
    inner join core.readings using (file_id)
    where status = 'loaded'
    group by feed, arrived_on
),

sightings as (
    select
        files.feed,
        files.arrived_on as day,
        memberships.paper_id,
        files.arrived_on
        = min(files.arrived_on) over (partition by files.feed, memberships.paper_id) as is_new
    from core.memberships
    inner join core.files using (arrival)
    group by files.feed, files.arrived_on, memberships.paper_id
),

mentions as (select doc_id, count(*) as found from core.mentions group by doc_id),

claims as (select doc_id, count(*) as found from core.claims group by doc_id),

brought as (
    select
        sightings.feed,
        sightings.day,
        count(*) as papers,
        count(*) filter (sightings.is_new) as new_papers,
        sum(mentions.found)::bigint as mentions,
        sum(claims.found)::bigint as claims
    from sightings
    inner join core.papers using (paper_id)
    left join mentions on mentions.doc_id = papers.doc_id
    left join claims on claims.doc_id = papers.doc_id
    group by sightings.feed, sightings.day
)

select
    arrivals.*,
    coalesce(brought.papers, 0) as papers,
    coalesce(brought.new_papers, 0) as new_papers,
    coalesce(brought.mentions, 0) as mentions,
    coalesce(brought.claims, 0) as claims
from arrivals
left join brought using (feed, day)
