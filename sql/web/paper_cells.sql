-- One row per number in the tables of the document `$doc`.
select *
from core.current_cells
where doc_id = $doc
order by cell
