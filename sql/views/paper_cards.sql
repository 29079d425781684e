-- One row per paper, with what a reader wants to know first.
-- name: Its title, else what it introduces, else its opening words.
-- contribution: The sentence that says what the paper offers.
-- best_claim_evidence: The sentence that states that result.
-- venue: The source's conference or journal, else the one that its comment says accepted it.
-- year: As in `papers`.
-- kind: Main contribution: `method`, `resource`, `theory`, `analysis`, `position` or `survey`.
-- code_url: The link to its code, from a field of the source or else from its text.
create view paper_cards as
select
    papers.paper_id as paper_id,
    coalesce(
        papers.title,
        cards.introduces[1],
        regexp_replace(abstracts.abstract[:200], '(?s)^((?:\S+\s+){9}\S+)\s.*', '\1 …')
    ) as name,
    abstracts.abstract[cards.contribution_start + 1:cards.contribution_end] as contribution,
    cards.introduces as introduces,
    cards.datasets as datasets,
    cards.best_claim as best_claim,
    abstracts.abstract[cards.evidence_start + 1:cards.evidence_end] as best_claim_evidence,
    verdicts.code_status as code_status,
    verdicts.code_url as code_url,
    cards.files as files,
    verdicts.kind as kind,
    papers.venue as venue,
    papers.year as year,
    papers.first_seen as first_seen,
    papers.outcome as outcome
from core.dated_papers as papers
inner join core.cards on cards.doc_id = papers.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
