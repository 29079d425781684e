-- One row per mention that the extractor is sure of, after the user's corrections.
create view core.accepted_mentions as
select * exclude (needs_review), false as is_corrected
from core.mentions
where not needs_review
