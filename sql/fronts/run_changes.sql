-- One row per change of a run, the losses first.
select *
from main.changes
where run_id = $1
order by change desc, paper_id, field
