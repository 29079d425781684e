-- One row per claim that the extractor or the user is sure of.
create view core.accepted_claims as
select * exclude (needs_review)
from core.current_claims
where not needs_review
