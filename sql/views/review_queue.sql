-- One row per mention, claim, task or table cell that the extractor was unsure of, and so kept out
-- of the main views. A line in `corrections.csv` accepts, changes or rejects it.
-- what: `mention`, `claim`, `task` or `cell`.
-- name: A mention's name as the abstract writes it, a task's usual name, or a cell's method.
-- type: For a mention, `method` or `dataset`.
-- role: For a mention, `introduced`, `component` or `existing`.
-- value: For a claim or a cell, the number.
-- unit: For a claim or a cell, `percent`, `times` or `none`.
-- kind: For a claim, `score` or `gain`.
-- metric: For a claim or a cell, what was measured.
-- dataset: For a claim or a cell, the data set.
-- baseline: For a claim, the method that it is measured against.
-- evidence: The sentence that it stands in, or its table and labels.
-- caveat: Why it is doubted, where the confidence does not tell.
create view review_queue as
select
    papers.paper_id as paper_id,
    unsure.what as what,
    unsure.name as name,
    unsure.type as type,
    unsure.role as role,
    unsure.value as value,
    unsure.unit as unit,
    unsure.kind as kind,
    unsure.metric as metric,
    unsure.dataset as dataset,
    unsure.baseline as baseline,
    coalesce(unsure.evidence, abstracts.abstract[sentences.char_start + 1:sentences.char_end])
        as evidence,
    unsure.char_start as char_start,
    unsure.char_end as char_end,
    unsure.confidence as confidence,
    unsure.caveat as caveat
from core.unsure_items as unsure
inner join core.papers on papers.doc_id = unsure.doc_id
left join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
left join core.sentences
    on sentences.doc_id = unsure.doc_id
    and unsure.char_start >= sentences.char_start
    and unsure.char_start < sentences.char_end
