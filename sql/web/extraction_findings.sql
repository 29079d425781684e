-- One row per extracted row that failed the check `$name`.
select
    paper_id,
    check_name,
    severity,
    reason,
    failed_row::varchar as failed_row,
    count(*) over () as total
from extraction_findings
where check_name = $name
order by paper_id, failed_row
limit $size offset $skipped
