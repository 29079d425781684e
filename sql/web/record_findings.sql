-- One row per check that the record at `$position` in the file `$file` failed.
select check_name, severity, reason, raw_text
from core.all_findings as findings
where file_id = $file and position = $position
order by severity, check_name
