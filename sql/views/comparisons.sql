-- One row per paper, method that it says beats another, data set and source. Authors report their
-- wins, so newer methods are favoured.
-- winner: The better method's usual name.
-- loser: The worse method's usual name.
-- dataset: The data set's usual name; null if the evidence ties the two to none.
-- metric: The metric's usual name; null if the evidence gives no margin in one.
-- evidence: The sentence or the table's cells that say so.
-- source: `abstract` or `table`.
-- winner_id: Entity id of the winner.
-- loser_id: Entity id of the loser.
-- dataset_id: Entity id of the data set.
create view comparisons as
select
    papers.paper_id as paper_id,
    wins.winner as winner,
    wins.loser as loser,
    wins.dataset as dataset,
    wins.metric as metric,
    wins.evidence as evidence,
    wins.source as source,
    wins.is_about_cost as is_about_cost,
    wins.winner_id as winner_id,
    wins.loser_id as loser_id,
    wins.dataset_id as dataset_id
from core.wins
inner join core.papers on papers.doc_id = wins.doc_id
