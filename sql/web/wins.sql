-- One row per comparison that the method `$entity` wins or loses.
select *
from core.wins
where $entity in (winner_id, loser_id)
order by doc_id desc, winner, loser, dataset
