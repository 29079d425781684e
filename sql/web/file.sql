-- The file `$file`.
select *
from main.files
where file_id = $file
