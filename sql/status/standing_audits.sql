-- One row per check of whole tables in the latest run that succeeded, whose data stands published.
select check_results.* exclude (run_id)
from core.check_results
inner join core.checks using (check_name)
where checks.is_of_whole_table
    and run_id = (select arg_max(run_id, started_at) from core.runs where status = 'succeeded')
order by check_name
