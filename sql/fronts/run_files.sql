-- One row per file that stands as a run loaded it.
select file_name, feed, status, records_loaded
from main.files
where run_id = $1
order by arrival
