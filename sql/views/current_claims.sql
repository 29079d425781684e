-- One row per claim after the user's corrections, with those that wait for a review.
create view core.current_claims as
select *, false as is_corrected
from core.claims
anti join core.corrected_documents using (doc_id)
union all
select *
from core.corrected_claims
