-- One row per record and check that it failed, of either severity.
-- paper_id: The paper that the record belongs to; null if it is quarantined.
create view findings as
select
    findings.file_id as file_id,
    files.file_name as file_name,
    findings.position as position,
    findings.line as line,
    findings.check_name as check_name,
    findings.severity as severity,
    findings.reason as reason,
    findings.raw_text as raw_text,
    memberships.paper_id as paper_id
from core.all_findings as findings
inner join core.files on files.file_id = findings.file_id
left join core.memberships
    on memberships.arrival = files.arrival and memberships.position = findings.position
