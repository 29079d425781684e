-- One row per paper and task that it works on: at most three, unless you add more.
-- task: The task's usual name.
create view paper_tasks as
select
    papers.paper_id as paper_id,
    tasks.task_id as task_id,
    tasks.task as task,
    tasks.char_start as char_start,
    tasks.char_end as char_end,
    tasks.confidence as confidence,
    tasks.found_by as found_by,
    tasks.is_corrected as is_corrected
from core.accepted_tasks as tasks
inner join core.papers on papers.doc_id = tasks.doc_id
