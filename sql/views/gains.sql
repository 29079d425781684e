-- One row per difference or ratio that a paper reports for its own work against a named baseline.
-- baseline: The baseline's usual name.
-- method: The method that gained, else the one that the paper introduces.
-- metric: The metric's usual name; null if the sentence names none.
-- dataset: The data set's usual name.
-- evidence: The sentence that states it.
-- baseline_id: Entity id of the baseline.
-- dataset_id: Entity id of the data set.
create view gains as
select
    coalesce(baselines.name, claims.baseline) as baseline,
    coalesce(if(claims.names_existing_method, cards.method, null), claims.method, cards.method) as method,
    claims.value as value,
    claims.unit as unit,
    claims.usual_metric as metric,
    coalesce(datasets.name, claims.dataset) as dataset,
    claims.direction as direction,
    claims.hedge as hedge,
    claims.is_percentage_points as is_percentage_points,
    claims.paper_id as paper_id,
    claims.evidence as evidence,
    claims.baseline_id as baseline_id,
    claims.dataset_id as dataset_id
from core.attributed_claims as claims
left join core.entities as baselines on baselines.entity_id = claims.baseline_id
left join core.entities as datasets on datasets.entity_id = claims.dataset_id
left join core.cards on cards.doc_id = claims.doc_id
where claims.is_own and claims.kind = 'gain' and claims.baseline is not null
