-- One row per run.
create view runs as
select
    runs.run_id as run_id,
    runs.status as status,
    runs.started_at as started_at,
    runs.finished_at as finished_at,
    runs.message as message,
    runs.files_read as files_read,
    runs.files_refused as files_refused,
    runs.records_read as records_read,
    runs.records_loaded as records_loaded,
    runs.records_quarantined as records_quarantined,
    runs.papers_added as papers_added,
    runs.papers_extracted as papers_extracted,
    runs.papers_changed as papers_changed,
    runs.papers_removed as papers_removed
from core.runs
