-- One row per score that any abstract gives for the method `$entity`, its own paper's or another's.
with scores as materialized (
    select claims.*, papers.paper_id, papers.title, papers.abstract_hash
    from core.accepted_claims as claims
    inner join core.meanings on meanings.doc_id = claims.doc_id and meanings.name = claims.method
    inner join core.papers on papers.doc_id = claims.doc_id
    where meanings.entity_id = $entity and claims.kind = 'score'
)

select scores.*, abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence
from scores
inner join core.abstracts on abstracts.abstract_hash = scores.abstract_hash
inner join core.sentences
    on sentences.doc_id = scores.doc_id
    and scores.char_start >= sentences.char_start
    and scores.char_start < sentences.char_end
order by scores.dataset, scores.metric, scores.value desc, scores.paper_id, scores.char_start
