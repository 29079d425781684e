-- One row per extracted row that waits for a review. `place` joins the columns that tell the rows
-- of its kind in one paper apart.
create view core.unsure_items as
select
    'mention' as what,
    doc_id,
    concat_ws('-', char_start, char_end) as place,
    name,
    type,
    role,
    char_start,
    char_end,
    confidence,
    null::varchar as caveat
from core.current_mentions
where needs_review
union all by name
select
    'claim' as what,
    doc_id,
    concat_ws('-', char_start, char_end) as place,
    value,
    unit,
    kind,
    metric,
    dataset,
    baseline,
    char_start,
    char_end,
    confidence
from core.current_claims
where needs_review
union all by name
select
    'claim' as what,
    claims.doc_id,
    concat_ws('-', claims.char_start, claims.char_end) as place,
    claims.value,
    claims.unit,
    claims.kind,
    claims.metric,
    claims.dataset,
    claims.baseline,
    claims.char_start,
    claims.char_end,
    claims.confidence,
    scores.doubt as caveat
from core.scores
inner join core.accepted_claims as claims
    on claims.doc_id = scores.doc_id and claims.char_start = scores.char_start
where scores.doubt is not null
union all by name
select 'task' as what, doc_id, task_id as place, name, char_start, char_end, confidence
from core.current_tasks
where needs_review
union all by name
select
    'cell' as what,
    cells.doc_id,
    cells.cell::varchar as place,
    cells.method as name,
    cells.value,
    cells.unit,
    cells.metric,
    cells.dataset,
    cells.evidence,
    cells.confidence,
    coalesce(
        scores.doubt,
        cells.doubt,
        case when cells.metric is null then 'no metric is named' end,
        'it is unknown whether higher is better'
    ) as caveat
from core.current_cells as cells
left join core.scores on scores.doc_id = cells.doc_id and scores.cell = cells.cell
where cells.needs_review or scores.doubt is not null
