-- Who beats whom
-- What beats GRPO?
--
-- These are the authors' own claims, and authors report their wins.
select winner, dataset, metric, evidence, paper_id
from comparisons
where loser_id in (select entity_id from entities_named('GRPO'))
order by winner, dataset, paper_id
