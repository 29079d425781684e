-- One row per paper and edition of a venue that gave it a decision. A paper that was rejected once
-- and accepted later has both rows, while `papers` shows the acceptance.
-- is_accepted: As in `papers`.
create view submissions as
select
    paper_id as paper_id,
    venue as venue,
    year as year,
    outcome as outcome,
    core.is_acceptance(outcome) as is_accepted,
    decision as decision,
    review_scores as review_scores
from core.submissions
