-- The task with the id, the name or the wording `$name`.
select task_id
from tasks_named($name)
