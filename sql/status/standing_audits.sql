-- One row per audit of the latest run that succeeded, whose data is what stands published.
select check_results.* exclude (run_id)
from core.check_results
inner join core.checks using (check_name)
where checks.table_name = 'audit'
    and run_id = (select arg_max(run_id, started_at) from core.runs where status = 'succeeded')
order by check_name
