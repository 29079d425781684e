-- Every loaded record belongs to a paper, and every paper has a loaded record.
with loaded as (
    select arrival, position
    from core.records
    where status = 'loaded'
),

compared as (
    select
        coalesce(memberships.paper_id, papers.paper_id, 'arrival ' || loaded.arrival) as subject,
        loaded.arrival is null or papers.paper_id is null as has_failed
    from loaded
    full join core.memberships using (arrival, position)
    full join core.papers on papers.paper_id = memberships.paper_id
)

select
    count(*) as rows_checked,
    count(*) filter (has_failed) as rows_failed,
    min(subject) filter (has_failed) as example
from compared
