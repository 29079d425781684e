-- One row per paper with what a list shows of it.
select
    papers.doc_id,
    papers.paper_id,
    papers.abstract_hash,
    titles.name,
    titles.name_source,
    papers.authors,
    papers.venue,
    papers.year,
    papers.standing,
    papers.published_on,
    papers.first_seen,
    coalesce(papers.published_on, make_date(papers.year, 1, 1)) as dated_on,
    verdicts.kind,
    verdicts.code_status,
    verdicts.code_url,
    cards.best_claim
from core.dated_papers as papers
inner join core.shown_titles as titles on titles.doc_id = papers.doc_id
left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
left join core.cards on cards.doc_id = papers.doc_id
