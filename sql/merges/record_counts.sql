-- What became of the records of the counted files.
select
    count(*) as records_read,
    count(*) filter (status = 'loaded') as records_loaded,
    count(*) filter (status = 'quarantined') as records_quarantined
from core.records
semi join counted using (file_id)
