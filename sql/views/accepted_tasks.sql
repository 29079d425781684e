-- One row per document and task that the extractor or the user is sure of.
create view core.accepted_tasks as
select * exclude (needs_review, name), name as task
from core.current_tasks
where not needs_review
