-- One row per task: every one of the shipped taxonomy, and those found in the papers' own words.
-- name: The task's usual name.
-- papers: Papers that work on it, as in `paper_tasks`.
-- papers_with_subtasks: Papers that work on it or on a narrower task.
-- is_shipped: Whether the taxonomy has it.
create view tasks as
with own as (
    select task_id, min(task) as name, min(parent_id) as parent_id, count(*) as papers
    from core.accepted_tasks
    group by task_id
),

whole as (
    select task_id, count(*) as papers
    from core.task_members
    group by task_id
)

select
    coalesce(taxonomy.task_id, own.task_id) as task_id,
    coalesce(taxonomy.name, own.name) as name,
    coalesce(taxonomy.parent_id, own.parent_id) as parent_id,
    coalesce(own.papers, 0) as papers,
    coalesce(whole.papers, 0) as papers_with_subtasks,
    coalesce(taxonomy.field, parents.field) as field,
    taxonomy.task_id is not null as is_shipped
from core.taxonomy
full join own on own.task_id = taxonomy.task_id
left join whole on whole.task_id = coalesce(taxonomy.task_id, own.task_id)
left join core.taxonomy as parents on parents.task_id = own.parent_id
