-- One row per record and failed check, the latest file first. An empty filter takes all.
-- Files in `$repaired` are left out, unless they are among those asked for.
select
    files.feed,
    files.file_name,
    findings.line,
    findings.position,
    findings.check_name,
    findings.severity,
    findings.reason,
    findings.raw_text,
    findings.file_id,
    count(*) over () as total
from core.all_findings as findings
inner join core.files on files.file_id = findings.file_id
where $name in ('', findings.check_name)
    and $severity in ('', findings.severity)
    and $feed in ('', files.feed)
    and coalesce(
        list_contains($only::varchar[], findings.file_id),
        not list_contains($repaired::varchar[], findings.file_id)
    )
order by files.arrived_on desc, files.arrival desc, findings.position, findings.check_name
limit $size offset $skipped
