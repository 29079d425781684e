-- Who beats whom
-- What beats GRPO?
--
-- The latest first. These are the authors' own claims, and authors report their wins.
select
    comparisons.winner,
    string_agg(distinct comparisons.dataset, ', ' order by comparisons.dataset) as datasets,
    min(comparisons.evidence) as evidence,
    comparisons.paper_id
from comparisons
inner join papers using (paper_id)
where comparisons.loser_id in (select entity_id from entities_named('GRPO'))
    and not comparisons.is_about_cost
group by comparisons.winner, comparisons.paper_id, papers.first_seen
order by papers.first_seen desc, comparisons.winner, comparisons.paper_id
