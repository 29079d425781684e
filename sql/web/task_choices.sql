-- One row per task that has a paper, the largest first.
select task_id, name
from tasks
where papers_with_subtasks > 0
order by papers_with_subtasks desc, name
