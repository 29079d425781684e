-- One row per mention that the extractor or the user is sure of.
create view core.accepted_mentions as
select * exclude (needs_review)
from core.current_mentions
where not needs_review
