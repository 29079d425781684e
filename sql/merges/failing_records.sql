-- List the records that are `failing` a check of the whole table.
insert into core.findings by name
select distinct on (file_id, position)
    file_id,
    position,
    records.line,
    failing.check_name,
    failing.severity,
    failing.reason,
    failing.failed_row as raw_text
from failing
inner join core.records using (file_id, position)
