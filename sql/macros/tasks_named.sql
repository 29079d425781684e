-- The task with this id or name, else with this wording: `tasks_named('NER')`.
create macro tasks_named(written) as table
with known as (
    select task_id, name, wordings
    from core.taxonomy
    union all
    select task_id, min(task), []
    from core.accepted_tasks
    anti join core.taxonomy using (task_id)
    group by task_id
)

select task_id as task_id, name as name
from known
where task_id = written
    or core.as_spelling(name) = core.as_spelling(written)
    or list_contains([core.as_spelling(each) for each in wordings], core.as_spelling(written))
order by core.as_spelling(name) = core.as_spelling(written) desc, task_id
limit 1
