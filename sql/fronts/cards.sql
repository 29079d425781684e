-- The cards of the papers among `$papers`, which spaces separate, with their addresses.
-- is_claim_whole: Its best claim names both a metric and a data set.
select
    cards.*,
    papers.arxiv_id,
    papers.doi,
    papers.url,
    papers.standing,
    stand_ins.phrase as stand_in,
    exists (
        from core.attributed_claims as claims
        where claims.doc_id = papers.doc_id
            and contains(cards.best_claim, claims.metric || ' on ' || claims.dataset)
    ) as is_claim_whole
from paper_cards as cards
inner join core.dated_papers as papers on papers.paper_id = cards.paper_id
left join core.stand_in_titles as stand_ins on stand_ins.doc_id = papers.doc_id
where cards.paper_id in (select unnest(string_split($papers, ' ')))
