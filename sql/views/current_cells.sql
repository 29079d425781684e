-- One row per number of a table after the user's corrections, with those that wait for a review.
create view core.current_cells as
select *, false as is_corrected
from core.table_cells
anti join core.corrected_documents using (doc_id)
union all
select *
from core.corrected_cells
