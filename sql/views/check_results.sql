-- One row per run and check.
create view check_results as
select
    check_results.run_id as run_id,
    check_results.check_name as check_name,
    check_results.severity as severity,
    check_results.passed as passed,
    check_results.rows_checked as rows_checked,
    check_results.rows_failed as rows_failed,
    check_results.observed as observed
from core.check_results
