-- One row per record and `warning` check that it raised.
create view warnings as
select
    findings.file_id as file_id,
    findings.file_name as file_name,
    findings.position as position,
    findings.line as line,
    findings.reason as reason,
    findings.raw_text as raw_text,
    findings.check_name as check_name,
    findings.paper_id as paper_id
from findings
where findings.severity = 'warning'
