-- The cards of the papers among `$papers`, which spaces separate, with their addresses.
-- is_claim_whole: Its best claim names both a metric and a data set.
with papers as materialized (
    select doc_id, paper_id, abstract_hash, arxiv_id, doi, url, standing
    from core.dated_papers
    where paper_id in (select unnest(string_split($papers, ' ')))
),

-- The view would cut these two sentences out of every abstract before it looks at the ids.
cards as materialized (
    select * exclude (contribution, best_claim_evidence)
    from paper_cards
    where paper_id in (select paper_id from papers)
),

texts as materialized (
    select abstract_hash, abstract
    from core.abstracts
    where abstract_hash in (select abstract_hash from papers)
)

select
    cards.*,
    texts.abstract[spans.contribution_start + 1:spans.contribution_end] as contribution,
    texts.abstract[spans.evidence_start + 1:spans.evidence_end] as best_claim_evidence,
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
from cards
inner join papers on papers.paper_id = cards.paper_id
inner join core.cards as spans on spans.doc_id = papers.doc_id
left join texts on texts.abstract_hash = papers.abstract_hash
left join core.stand_in_titles as stand_ins on stand_ins.doc_id = papers.doc_id
