-- The methods and data sets that the most papers of the task `$task` name.
with used as (
    select entity_id, count(distinct doc_id) as papers
    from core.uses
    where doc_id in (select doc_id from core.task_members where task_id = $task)
    group by entity_id
)

select entities.entity_id, entities.name, entities.type, used.papers
from used
inner join core.entities using (entity_id)
qualify row_number() over (
    partition by entities.type order by used.papers desc, entities.papers desc, entities.entity_id
) <= $most
order by used.papers desc, entities.papers desc, entities.entity_id
