-- The record at `$position` in the file `$file`.
select * exclude (file_id, file_name)
from records
where file_id = $file and position = $position
