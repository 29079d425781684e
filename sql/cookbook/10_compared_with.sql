-- Rivals
-- What is compared with GRPO, and in which words?
select name, evidence, paper_id
from lineage
where parent = 'GRPO' and relation = 'compared_with'
order by name, paper_id
