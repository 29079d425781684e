-- One row per check that has had rows, with its result in the latest run that had some.
select check_name, passed, rows_checked, rows_failed, observed, run_id, runs.started_at
from core.check_results
inner join core.runs using (run_id)
where check_results.rows_checked > 0
qualify row_number() over (partition by check_name order by runs.started_at desc) = 1
