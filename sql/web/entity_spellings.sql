-- One row per way in which abstracts write `$entity`.
select name, count(*) as papers
from core.meanings
where entity_id = $entity and role is not null
group by name
order by papers desc, name
