-- The papers that work on the task `$task`, or on a narrower one.
select doc_id
from core.task_members
where task_id = $task
