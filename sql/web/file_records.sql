-- One row per record of the file `$file`.
with flagged as (
    select position, list(reason order by severity, check_name) as reasons
    from core.all_findings as findings
    where file_id = $file
    group by position
)

select
    records.position,
    records.line,
    records.source_id,
    records.title,
    records.status,
    coalesce(flagged.reasons, []) as reasons,
    count(*) over () as total
from core.records
left join flagged on flagged.position = records.position
where records.file_id = $file
order by records.position
limit $size offset $skipped
