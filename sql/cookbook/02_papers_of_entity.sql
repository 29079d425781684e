-- Papers that name something
-- Which papers name GRPO, however they spell it?
select paper_id, cards.name, mentions.name as written
from entities_named('Group Relative Policy Optimization')
inner join mentions using (entity_id)
inner join paper_cards as cards using (paper_id)
order by cards.first_seen desc, paper_id
