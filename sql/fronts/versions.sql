-- Each of the papers `$papers` with itself and its other versions, the earliest first.
with versions as (
    select paper_id, other_id from same_work
    union
    select paper_id, paper_id from core.papers
)

select
    versions.paper_id,
    versions.other_id,
    least(coalesce(others.published_on, make_date(others.year, 12, 31)), others.first_seen) as day,
    others.year is not null as is_dated
from versions
inner join core.dated_papers as others on others.paper_id = versions.other_id
where list_contains($papers, versions.paper_id)
order by day, others.doc_id
