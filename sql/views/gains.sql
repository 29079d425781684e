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
    claims.own_method as method,
    claims.value as value,
    claims.unit as unit,
    claims.usual_metric as metric,
    claims.usual_dataset as dataset,
    claims.direction as direction,
    claims.hedge as hedge,
    claims.is_percentage_points as is_percentage_points,
    papers.paper_id as paper_id,
    abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
    claims.baseline_id as baseline_id,
    claims.dataset_id as dataset_id
from core.own_claims as claims
left join core.entities as baselines on baselines.entity_id = claims.baseline_id
inner join core.papers on papers.doc_id = claims.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
left join core.sentences
    on sentences.doc_id = claims.doc_id
    and claims.char_start >= sentences.char_start
    and claims.char_start < sentences.char_end
where claims.kind = 'gain' and claims.baseline is not null
