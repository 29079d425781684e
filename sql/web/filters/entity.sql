-- The papers that name the entity `$entity`.
select doc_id
from core.uses
where entity_id = $entity
