-- One row per record and check that it failed, when it was read or later beside its feed.
create view core.all_findings as
select
    file_id as file_id,
    position as position,
    line as line,
    check_name as check_name,
    severity as severity,
    reason as reason,
    raw_text as raw_text
from core.findings
union all
select
    far.file_id,
    far.position,
    records.line,
    'paper_fits_feed',
    'warning',
    far.reason,
    concat_ws(chr(10), records.title, abstracts.abstract)
from core.feed_distances as far
inner join core.records on records.file_id = far.file_id and records.position = far.position
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(records.abstract_hash, 0)
where far.reason is not null
