-- One row per entity and spelling that was merged into it.
-- name: The entity's name.
-- alias: The spelling, as abstracts write it.
-- kind: `name`, or `long_form` for what the name stands for.
-- papers: Papers that write it so.
create view entity_aliases as
with spellings as (
    select entity_id, name as alias, 'name' as kind, paper_id
    from mentions
    union all
    select entity_id, long_form as alias, 'long_form' as kind, paper_id
    from mentions
    where long_form is not null
)

select
    entities.entity_id as entity_id,
    entities.name as name,
    spellings.alias as alias,
    min(spellings.kind) as kind,
    count(distinct spellings.paper_id) as papers
from spellings
inner join core.entities on entities.entity_id = spellings.entity_id
group by entities.entity_id, entities.name, spellings.alias
