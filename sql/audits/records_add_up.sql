-- For each file, the records read are those loaded plus those quarantined.
with stored as (
    select file_id, count(*) filter (status in ('loaded', 'quarantined')) as records
    from core.records
    group by file_id
),

compared as (
    select file_id, readings.records_read is distinct from coalesce(stored.records, 0) as has_failed
    from core.readings
    full join stored using (file_id)
)

select
    count(*) as rows_checked,
    count(*) filter (has_failed) as rows_failed,
    min(file_id) filter (has_failed) as example
from compared
