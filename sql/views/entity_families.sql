-- One row per family of editions and sizes, such as AIME for AIME24 and AIME 2025.
-- papers: Papers that name any member; a paper counts once.
-- members: Its members' names, the most used first.
create view entity_families as
with families as (
    select family_id, family, type, list(name order by papers desc, name) as members
    from core.entities
    where family_id in (select family_id from core.entities where family_id != entity_id)
    group by family_id, family, type
),

counted as (
    select entities.family_id, count(distinct uses.doc_id) as papers
    from core.uses
    inner join core.entities on entities.entity_id = uses.entity_id
    group by entities.family_id
)

select
    families.family_id as family_id,
    families.family as family,
    families.type as type,
    counted.papers as papers,
    families.members as members
from families
inner join counted on counted.family_id = families.family_id
