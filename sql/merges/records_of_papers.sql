-- One row per record of the wanted papers, with the day on which it arrived.
select memberships.paper_id, files.arrived_on, records.* exclude (extra, source_id, file_id)
from core.memberships
semi join wanted using (paper_id)
inner join core.records using (arrival, position)
inner join core.files using (file_id)
