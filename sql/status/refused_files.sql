-- One row per refused file.
select file_id from core.files where status = 'refused'
