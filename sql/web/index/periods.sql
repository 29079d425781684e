-- One row per paper that is in a month, quarter or year.
select doc_id, period
from core.paper_periods
where grain = $per
