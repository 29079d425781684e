-- Duplicates
-- Which papers are nearly the same text under two ids?
select similarity, a.name as one, b.name as other, paper_id_a, paper_id_b
from duplicates
inner join paper_cards as a on a.paper_id = paper_id_a
inner join paper_cards as b on b.paper_id = paper_id_b
order by similarity desc, paper_id_a, paper_id_b
