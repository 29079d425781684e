-- One row per score that any abstract gives for the method `$entity`, its own paper's or another's.
with stated as materialized (
    select claims.*, papers.abstract_hash
    from core.accepted_claims as claims
    inner join core.meanings on meanings.doc_id = claims.doc_id and meanings.name = claims.method
    inner join core.papers on papers.doc_id = claims.doc_id
    where meanings.entity_id = $entity and claims.kind = 'score'
),

quoted as (
    select
        stated.*,
        abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
        stated.char_start - sentences.char_start as mark_start,
        stated.char_end - sentences.char_start as mark_end
    from stated
    inner join core.abstracts on abstracts.abstract_hash = stated.abstract_hash
    inner join core.sentences
        on sentences.doc_id = stated.doc_id
        and stated.char_start >= sentences.char_start
        and stated.char_start < sentences.char_end
)

select
    -- A data set that only another sentence names is shown where a board vouches for it.
    quoted.* replace (
        case
            when scores.board_id is not null then scores.dataset
            when contains(quoted.evidence, quoted.dataset) or is_corrected then quoted.dataset
        end as dataset
    ),
    scores.board_id
from quoted
left join core.scores on scores.doc_id = quoted.doc_id and scores.char_start = quoted.char_start
order by board_id is null, dataset, quoted.metric, quoted.value desc, quoted.doc_id, quoted.char_start
