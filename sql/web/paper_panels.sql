-- One row per block of a table in the PDF `$record` of the file `$file`.
select *
from core.table_panels
where file_id = $file and record = $record
order by panel
