-- One row per file that a stretch of the journal asked to read.
select
    files.file_name,
    files.status,
    files.message,
    files.records_loaded,
    files.records_quarantined,
    files.records_warned
from main.files
inner join core.files as journalled using (file_id)
where journalled.reading between $first and $last
order by journalled.arrival
