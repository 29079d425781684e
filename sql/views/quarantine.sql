-- One row per quarantined record and `error` check that it failed.
create view quarantine as
select
    findings.file_id as file_id,
    findings.file_name as file_name,
    findings.position as position,
    findings.line as line,
    findings.reason as reason,
    findings.raw_text as raw_text,
    findings.check_name as check_name
from findings
where findings.severity = 'error'
