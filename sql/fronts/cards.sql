-- The cards of the papers among `$papers`, which spaces separate, with their addresses.
-- is_claim_whole: Its best claim names both a metric and a data set.
select
    cards.*,
    papers.arxiv_id,
    papers.doi,
    papers.url,
    papers.venue_status,
    exists (
        from core.attributed_claims as claims
        where claims.doc_id = papers.doc_id
            and contains(cards.best_claim, claims.metric || ' on ' || claims.dataset)
    ) as is_claim_whole
from paper_cards as cards
inner join core.dated_papers as papers on papers.paper_id = cards.paper_id
where cards.paper_id in (select unnest(string_split($papers, ' ')))
