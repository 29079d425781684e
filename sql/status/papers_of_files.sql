-- The papers that these files have a part in, and those that the runs which loaded them changed.
select paper_id
from core.memberships
where list_contains($arrivals, arrival)

union

select changes.paper_id
from core.files
inner join core.runs on runs.last_entry >= files.arrival and runs.first_entry <= files.reading
inner join core.changes using (run_id)
where list_contains($arrivals, files.arrival)
