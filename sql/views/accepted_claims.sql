-- One row per claim that the extractor is sure of, after the user's corrections.
create view core.accepted_claims as
select * exclude (needs_review), false as is_corrected
from core.claims
where not needs_review
