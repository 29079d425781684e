-- One row per paper of either side of a comparison. A paper on both sides counts for the target,
-- so a venue can be compared with its year.
create macro core.compared_papers(baseline, target) as table
select doc_id as doc_id, any_value(categories) as categories, bool_or(is_target) as is_target
from (
    select doc_id, categories, true as is_target from core.cohort(target)
    union all
    select doc_id, categories, false as is_target from core.cohort(baseline)
)
group by doc_id
