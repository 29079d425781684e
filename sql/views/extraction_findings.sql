-- One row per extracted row and check that it failed. An `error` drops the row, not its paper.
create view extraction_findings as
select
    papers.paper_id as paper_id,
    findings.table_name as table_name,
    findings.check_name as check_name,
    findings.severity as severity,
    findings.reason as reason,
    findings.failed_row::json as failed_row
from core.extraction_findings as findings
inner join core.papers on papers.doc_id = findings.doc_id
