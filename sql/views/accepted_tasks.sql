-- One row per document and task that the extractor or the user is sure of.
create view core.accepted_tasks as
select * exclude (needs_review)
from core.paper_tasks
where not needs_review
