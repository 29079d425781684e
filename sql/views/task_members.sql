-- One row per document and task that it works on, itself or by way of a narrower task.
create view core.task_members as
select distinct
    tasks.doc_id as doc_id,
    unnest([tasks.task_id] || case
        when parents.task_id is null then [] else [parents.task_id] || parents.ancestors
    end) as task_id
from core.accepted_tasks as tasks
left join core.taxonomy as parents on parents.task_id = tasks.parent_id
