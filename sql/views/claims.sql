-- One row per number that reports a measured result.
-- evidence: The sentence that states it.
-- dataset_id: Entity id of `dataset`.
-- baseline_id: Entity id of `baseline`.
-- method_id: Entity id of `method`.
-- extractor_version: Fingerprint of the extractor's code version and models.
create view claims as
select
    papers.paper_id as paper_id,
    claims.value as value,
    claims.unit as unit,
    claims.kind as kind,
    claims.metric as metric,
    claims.dataset as dataset,
    claims.baseline as baseline,
    abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
    claims.char_start as char_start,
    claims.char_end as char_end,
    claims.confidence as confidence,
    claims.method as method,
    claims.direction as direction,
    claims.hedge as hedge,
    claims.is_percentage_points as is_percentage_points,
    claims.dataset_id as dataset_id,
    claims.baseline_id as baseline_id,
    claims.method_id as method_id,
    claims.is_corrected as is_corrected,
    documents.extractor_version as extractor_version
from core.resolved_claims as claims
inner join core.papers on papers.doc_id = claims.doc_id
inner join core.documents on documents.doc_id = claims.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
left join core.sentences
    on sentences.doc_id = claims.doc_id
    and claims.char_start >= sentences.char_start
    and claims.char_start < sentences.char_end
