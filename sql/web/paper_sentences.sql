-- One row per sentence of the document `$doc`.
select role, char_start
from core.sentences
where doc_id = $doc
order by position
