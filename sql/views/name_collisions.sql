-- One row per entity whose name also means something else. The row with no `introduced_by` and the
-- shortest id holds the mentions that do not say which is meant.
-- name: The name that they share.
-- namesakes: Entities that have this name.
-- title: Title of the paper that coined it.
create view name_collisions as
select
    first(entities.name) over (
        partition by entities.namesake_key
        order by length(entities.name), entities.papers desc, entities.name
    ) as name,
    entities.type as type,
    count(*) over (partition by entities.namesake_key) as namesakes,
    entities.entity_id as entity_id,
    entities.long_form as long_form,
    entities.papers as papers,
    entities.introduced_by as introduced_by,
    papers.title as title
from core.entities
left join core.papers on papers.paper_id = entities.introduced_by
where entities.namesake_key is not null
