-- One row per document and name in it. Only a claim has the name where `role` is null.
select doc_id, name, type, role, entity_id, core.as_spelling(name) as spelling
from core.meanings
