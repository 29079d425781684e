-- One row per check in force, those that need attention first.
--
-- A check fails for as long as the warehouse holds rows that fail it, but for those of the files in
-- `$repaired`; one that keeps no rows, if it failed in the latest run that had rows for it. The pass
-- rate of a check on records is over all records that the warehouse holds; that of any other is over
-- all rows that runs have checked.
with results as (
    select
        check_results.check_name,
        list(
            {
                run_id: runs.run_id,
                started_at: runs.started_at,
                checked: check_results.rows_checked,
                failed: check_results.rows_failed,
                observed: check_results.observed
            }
            order by runs.started_at desc
        )[:30] as history,
        sum(check_results.rows_checked) as checked,
        sum(check_results.rows_failed) as failed
    from check_results
    inner join runs on runs.run_id = check_results.run_id
    where check_results.rows_checked > 0
    group by check_results.check_name
),

held as (
    select check_name, count(*) as failing_rows
    from (
        select check_name from core.all_findings as findings
        where not list_contains($repaired::varchar[], file_id)
        union all
        select check_name from core.extraction_findings
    )
    group by check_name
)

select
    checks.check_name,
    checks.table_name,
    checks.severity,
    checks.description,
    checks.is_of_whole_table,
    starts_with(checks.check_name, 'user_')
        and not starts_with(checks.check_name, concat(checks.table_name, '_')) as is_yours,
    coalesce(results.history, []) as history,
    coalesce(held.failing_rows, 0) as failing_rows,
    case
        when checks.is_of_whole_table then 1 - results.history[1].failed / results.history[1].checked
        when checks.table_name = 'records'
            then 1 - coalesce(held.failing_rows, 0) / (
                select nullif(sum(records_read), 0)
                from core.readings
                where not list_contains($repaired::varchar[], file_id)
            )
        else 1 - results.failed / results.checked
    end as pass_rate,
    case
        when results.check_name is null then 'idle'
        when held.failing_rows > 0 then 'failing'
        when results.history[1].failed > 0
            and (checks.is_of_whole_table or checks.table_name != 'records')
            then 'failing'
        else 'passing'
    end as state
from checks
left join results on results.check_name = checks.check_name
left join held on held.check_name = checks.check_name
order by
    state != 'failing',
    if(state = 'failing', checks.severity, null),
    coalesce(held.failing_rows, 0) desc,
    list_position(['records', 'files', 'papers', 'audit'], checks.table_name),
    checks.table_name,
    checks.check_name
