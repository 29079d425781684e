-- One row per paper and task that it works on, itself or by way of a narrower one.
select doc_id, task_id
from core.task_members
