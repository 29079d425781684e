-- One row per refused file.
select file_id from main.files where status = 'refused'
