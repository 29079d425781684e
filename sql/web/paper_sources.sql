-- One row per record of the paper `$paper`, the earliest first.
select
    files.file_id,
    files.file_name,
    files.feed,
    files.arrived_on,
    records.position,
    records.line,
    records.text_key
from core.memberships
inner join core.files on files.arrival = memberships.arrival
inner join core.records
    on records.arrival = memberships.arrival and records.position = memberships.position
where memberships.paper_id = $paper
order by files.arrived_on, files.arrival, records.position
