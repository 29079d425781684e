-- List under their papers the rows that are `failing` a check of the whole table.
insert into core.extraction_findings by name
select
    papers.doc_id,
    failing.table_name,
    failing.check_name,
    failing.severity,
    failing.reason,
    failing.failed_row
from failing
inner join core.papers using (paper_id)
