-- One row per document and task, which the boards' tasks are chosen from.
select doc_id, task_id, task, confidence::double as confidence
from core.accepted_tasks
