-- One row per task, the largest first.
select tasks.*, coalesce(taxonomy.wordings[2:], []) as wordings
from tasks
left join core.taxonomy on taxonomy.task_id = tasks.task_id
order by tasks.papers_with_subtasks desc, tasks.name
