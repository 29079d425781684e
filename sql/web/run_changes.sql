-- One row per change of the run `$run`, the losses first. An empty `$change` takes all.
with listed as (
    select *, count(*) over () as total
    from changes
    where run_id = $run and $change in ('', change)
    order by change desc, paper_id, field
    limit $size offset $skipped
)

select listed.*, papers.title, papers.paper_id is not null as is_published
from listed
left join core.papers using (paper_id)
order by listed.change desc, listed.paper_id, listed.field
