-- One row per check that the run `$run` had rows for, failures first.
select
    check_results.check_name,
    checks.description,
    check_results.severity,
    check_results.rows_checked,
    check_results.rows_failed,
    check_results.observed,
    starts_with(check_results.check_name, 'user_')
        and not starts_with(check_results.check_name, concat(checks.table_name, '_')) as is_yours
from check_results
left join checks on checks.check_name = check_results.check_name
where check_results.run_id = $run and check_results.rows_checked > 0
order by check_results.passed, check_results.severity, check_results.rows_failed desc
