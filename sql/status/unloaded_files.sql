-- One row per file that brought no record.
select file_id, status from main.files where status <> 'loaded'
