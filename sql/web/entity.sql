-- The method or data set `$entity`.
select *
from entities
where entity_id = $entity
