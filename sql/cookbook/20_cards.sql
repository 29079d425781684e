-- Paper cards
-- What do the newest papers offer?
select name, contribution, datasets, best_claim, code_url, files
from paper_cards
order by first_seen desc, paper_id
limit 10
