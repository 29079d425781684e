-- One row per file that lost records and loaded file of its name, whatever the suffix and the feed.
with named as (
    select
        *,
        lower(regexp_replace(file_name, '(\.[A-Za-z]\w{0,6})+$', '')) as stem,
        coalesce(message like '%It is cut off%', false) as is_cut_off,
        min(arrival) over (partition by feed) as feed_began
    from main.files
),

pairs as (
    select
        bad.file_id,
        bad.records_loaded > 0 as has_papers,
        copy.file_id as copy_id,
        copy.file_name as copy_name,
        copy.feed as copy_feed,
        copy.feed_began,
        copy.arrival,
        runs.first_entry as run_began,
        copy.feed = bad.feed as is_same_feed,
        is_same_feed and copy.file_name = bad.file_name and copy.arrival > bad.arrival
            as is_next_version
    from named as bad
    inner join named as copy on copy.stem = bad.stem and copy.file_id <> bad.file_id
    left join core.runs on runs.run_id = copy.run_id
    where (bad.status in ('refused', 'held') or bad.records_quarantined > 0 or bad.is_cut_off)
        and copy.status = 'loaded'
        and copy.records_loaded >= copy.records_quarantined
),

papers as (
    select files.file_id, list(memberships.paper_id) as paper_ids
    from core.memberships
    inner join core.files using (arrival)
    where files.file_id in (select unnest([file_id, copy_id]) from pairs where has_papers)
    group by files.file_id
)

select pairs.* exclude (arrival)
from pairs
left join papers as own on own.file_id = pairs.file_id
left join papers as copied on copied.file_id = pairs.copy_id
-- Some feeds send other papers under one name every day.
where not pairs.has_papers or list_has_all(copied.paper_ids, own.paper_ids)
order by pairs.arrival
