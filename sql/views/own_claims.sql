-- One row per claim about the paper's own work, rather than about a method that it evaluates.
create view core.own_claims as
with stated as (
    select
        claims.*,
        papers.paper_id,
        papers.abstract_hash,
        sentences.char_start as sentence_start,
        sentences.char_end as sentence_end,
        verdicts.kind as paper_kind,
        coalesce(methods.role = 'existing', false) as is_about_existing
    from core.resolved_claims as claims
    inner join core.papers on papers.doc_id = claims.doc_id
    left join core.verdicts on verdicts.doc_id = claims.doc_id
    left join core.meanings as methods
        on methods.doc_id = claims.doc_id and methods.type = 'method' and methods.name = claims.method
    left join core.sentences
        on sentences.doc_id = claims.doc_id
        and claims.char_start >= sentences.char_start
        and claims.char_start < sentences.char_end
)

select
    stated.*,
    abstracts.abstract[stated.sentence_start + 1:stated.sentence_end] as evidence
from stated
left join core.abstracts on abstracts.abstract_hash = stated.abstract_hash
where not stated.is_about_existing or stated.is_corrected
