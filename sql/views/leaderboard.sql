-- One row per paper and board: the best score that it reports for its own work. A board is a task,
-- a data set and a metric. Papers differ in model size, data and set-up, so the scores are not
-- comparable. Costs, such as latency and tokens, are in `claims` only.
-- caveat: Why the score waits in `review_queue`, else a reminder that travels with every row.
create view leaderboard as
select
    scores.dataset as dataset,
    scores.metric as metric,
    scores.value as value,
    scores.unit as unit,
    scores.method as method,
    papers.paper_id as paper_id,
    scores.evidence as evidence,
    scores.dataset_id as dataset_id,
    scores.hedge as hedge,
    scores.is_lower_better as is_lower_better,
    scores.place as place,
    coalesce(scores.doubt, 'self-reported; not comparable across set-ups') as caveat,
    scores.board_id as board_id,
    scores.task as task,
    scores.setting as setting,
    scores.source as source,
    scores.task_id as task_id,
    scores.scaled_value as scaled_value,
    scores.table_number as table_number,
    scores.page as page
from core.scores
inner join core.papers on papers.doc_id = scores.doc_id
