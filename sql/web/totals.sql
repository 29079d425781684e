-- One row with the warehouse's sizes, less the files in `$repaired`.
select
    (select count(*) from core.papers) as papers,
    count(*) filter (status = 'loaded') as files,
    coalesce(sum(records_read), 0) as records,
    coalesce(sum(records_quarantined), 0) as quarantined,
    coalesce(sum(records_warned), 0) as warned,
    sum(records_loaded) / nullif(sum(records_read), 0) as pass_rate,
    (select count(*) from core.unsure_items) as to_review
from main.files
where not list_contains($repaired::varchar[], file_id)
