-- One row per document and task after the user's corrections, with those that wait for a review.
create view core.current_tasks as
select *, false as is_corrected
from core.paper_tasks
anti join core.corrected_documents using (doc_id)
union all
select *
from core.corrected_tasks
