-- The most used editions and sizes of `$entity`, and other things of its name.
select
    others.entity_id,
    others.name,
    others.papers,
    others.family_id = chosen.family_id as is_family
from core.entities as others
cross join (select * from core.entities where entity_id = $entity) as chosen
where others.entity_id != chosen.entity_id
    and (others.family_id = chosen.family_id or others.namesake_key = chosen.namesake_key)
order by others.papers desc, others.name, others.entity_id
limit 40
