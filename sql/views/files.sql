-- One row per arrival of a file.
-- arrival: Place of the file among all arrivals; later files have higher numbers.
-- records_loaded: Its records that passed every `error` check.
-- records_quarantined: Its records that were set aside.
-- run_id: The run that loaded it; null for a file from before runs kept track of theirs.
-- records_warned: Its records that raised a warning.
create view files as
with flagged as (
    select
        file_id,
        count(distinct position) filter (severity = 'error') as quarantined,
        count(distinct position) filter (severity = 'warning') as warned
    from core.findings
    group by file_id
),

loaded_by as (
    select files.file_id, arg_max(runs.run_id, runs.started_at) as run_id
    from core.files
    inner join core.runs on files.reading between runs.first_entry and runs.last_entry
    group by files.file_id
)

select
    files.file_id as file_id,
    files.file_name as file_name,
    files.feed as feed,
    files.sha256 as sha256,
    files.arrived_on as arrived_on,
    readings.format as format,
    readings.status as status,
    readings.message as message,
    files.arrival as arrival,
    files.size_bytes as size_bytes,
    readings.encoding as encoding,
    readings.fields as fields,
    readings.records_read as records_read,
    readings.records_read - coalesce(flagged.quarantined, 0) as records_loaded,
    coalesce(flagged.quarantined, 0) as records_quarantined,
    coalesce(flagged.warned, 0) as records_warned,
    loaded_by.run_id as run_id
from core.files
inner join core.readings on readings.file_id = files.file_id
left join flagged on flagged.file_id = files.file_id
left join loaded_by on loaded_by.file_id = files.file_id
