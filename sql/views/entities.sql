-- One row per method or data set, whatever its spellings.
create view entities as
select
    entities.entity_id as entity_id,
    entities.name as name,
    entities.type as type,
    entities.papers as papers,
    entities.introduced_by as introduced_by,
    entities.long_form as long_form,
    entities.family_id as family_id,
    entities.family as family,
    entities.category as category
from core.entities
