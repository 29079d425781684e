-- One row per measured number in the tables of a paper's PDF, with the doubtful ones. Sizes,
-- settings and differences are not measured.
-- method: The method as printed, without citation marks or (ours).
-- dataset: The data set as the header, the row or the caption names it; `Average` for an average.
-- metric: What was measured, in the table's words.
-- setting: Its other labels, such as backbone, split or shots.
-- value: The number with its sign, and without its spread.
-- is_own: Whether the method is the paper's proposal or a variant of it.
-- is_lower_better: By the header's arrow, the metric's name or the bold type; null if none tells.
-- doubt: Why its reading is not sure; null if it is.
-- method_id: Entity id of the method, if an abstract names it.
-- dataset_id: Entity id of the data set, if an abstract names it.
-- evidence: Its table, its labels and the cell as printed.
create view table_results as
select
    papers.paper_id as paper_id,
    cells.table_number as table_number,
    cells.page as page,
    cells.method as method,
    cells.dataset as dataset,
    cells.metric as metric,
    cells.setting as setting,
    cells.value as value,
    cells.whose is not distinct from 'own' as is_own,
    cells.confidence as confidence,
    cells.spread as spread,
    cells.unit as unit,
    cells.better = 'lower' as is_lower_better,
    cells.is_cost as is_cost,
    cells.is_ablation as is_ablation,
    case when not cells.is_sure then cells.doubt end as doubt,
    cells.needs_review as needs_review,
    cells.is_corrected as is_corrected,
    cells.method_id as method_id,
    cells.dataset_id as dataset_id,
    cells.table_label as table_label,
    cells.cell as cell,
    cells.evidence as evidence
from core.resolved_cells as cells
inner join core.papers on papers.doc_id = cells.doc_id
