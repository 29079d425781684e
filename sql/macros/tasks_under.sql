-- A task, by its id or a wording, and all narrower tasks: `tasks_under('object detection')`.
create macro tasks_under(written) as table
select task_id as task_id, name as name
from tasks_named(written)
union
select taxonomy.task_id, taxonomy.name
from core.taxonomy
inner join tasks_named(written) as named on list_contains(taxonomy.ancestors, named.task_id)
