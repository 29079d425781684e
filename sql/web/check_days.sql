-- One row per day on which a file arrived, with the records that fail the check `$name`.
select files.arrived_on as day, count(findings.file_id) as failed
from core.files
left join core.all_findings as findings on findings.file_id = files.file_id and findings.check_name = $name
where not list_contains($repaired::varchar[], files.file_id)
group by files.arrived_on
order by files.arrived_on
