-- A record is quarantined exactly when it has a finding of severity error.
with errors as (
    select distinct file_id, position
    from core.findings
    where severity = 'error'
),

compared as (
    select
        file_id || ':' || position as record,
        records.file_id is null or errors.file_id is null as has_failed
    from (from core.records where status = 'quarantined') as records
    full join errors using (file_id, position)
)

select
    count(*) as rows_checked,
    count(*) filter (has_failed) as rows_failed,
    min(record) filter (has_failed) as example
from compared
