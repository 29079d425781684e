-- One row per document and entity that its abstract names.
create view core.uses as
select distinct meanings.doc_id as doc_id, meanings.entity_id as entity_id
from core.meanings
where meanings.role is not null
