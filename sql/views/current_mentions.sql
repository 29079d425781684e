-- One row per mention after the user's corrections, with those that wait for a review.
create view core.current_mentions as
select *, false as is_corrected
from core.mentions
anti join core.corrected_documents using (doc_id)
union all
select *
from core.corrected_mentions
