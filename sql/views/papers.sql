-- One row per paper. Each field has the latest value that any of its records gave, but a
-- year and a decision stay with their venue.
-- venue: The source's conference or journal, else the one that its comment says accepted it.
-- year: The source's year, else the one that its comment gives the venue, else that of
-- `published_on`.
-- venue_status: What its comment says: `accepted`, `findings`, `workshop` or `submitted`.
-- published_on: The source's date of publication, else the first day of its arXiv id's month.
-- extractor_version: Fingerprint of the extractor's code version and models.
-- kind: Main contribution: `method`, `resource`, `theory`, `analysis`, `position` or `survey`.
-- code_url: The link to its code, from a field of the source or else from its text.
-- is_accepted: Whether the decision admits it to the main programme, which findings and workshops
-- are not; null without a decision.
create view papers as
select
    papers.paper_id as paper_id,
    papers.title as title,
    abstracts.abstract as abstract,
    papers.venue as venue,
    papers.year as year,
    papers.doi as doi,
    papers.arxiv_id as arxiv_id,
    papers.first_seen as first_seen,
    verdicts.kind as kind,
    verdicts.code_status as code_status,
    verdicts.code_url as code_url,
    papers.venue_status as venue_status,
    papers.published_on as published_on,
    papers.authors as authors,
    papers.categories as categories,
    papers.keywords as keywords,
    papers.comment as comment,
    papers.openreview_id as openreview_id,
    papers.url as url,
    papers.decision as decision,
    papers.review_scores as review_scores,
    documents.extractor_version as extractor_version,
    papers.outcome as outcome,
    core.is_acceptance(papers.outcome) as is_accepted
from core.dated_papers as papers
inner join core.documents on documents.doc_id = papers.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
