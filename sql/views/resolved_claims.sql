-- One row per accepted claim, with the entity ids of its names and the usual name of its metric.
create view core.resolved_claims as
select
    claims.*,
    datasets.entity_id as dataset_id,
    baselines.entity_id as baseline_id,
    methods.entity_id as method_id,
    methods.role as method_role,
    metrics.metric as usual_metric,
    coalesce(metrics.is_quality, true) as is_quality,
    coalesce(metrics.is_lower_better, false) as is_lower_better
from core.attributed_claims as claims
left join core.meanings as datasets
    on datasets.doc_id = claims.doc_id
    and datasets.type = 'dataset'
    and datasets.name = claims.dataset
left join core.meanings as baselines
    on baselines.doc_id = claims.doc_id
    and baselines.type = 'method'
    and baselines.name = claims.baseline
left join core.meanings as methods
    on methods.doc_id = claims.doc_id
    and methods.type = 'method'
    and methods.name = claims.method
left join core.metrics on metrics.wording = claims.metric
