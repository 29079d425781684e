-- One row per row of the table `$extracted` in the documents `$docs`, before any correction.
select *, false as is_corrected
from query_table($extracted)
where doc_id in (select unnest($docs::bigint[]))
