-- One row per statement that one method beats another, from any source.
create view core.wins as
select
    wins.doc_id as doc_id,
    winners.name as winner,
    losers.name as loser,
    datasets.name as dataset,
    wins.metric as metric,
    abstracts.abstract[wins.char_start + 1:wins.char_end] as evidence,
    'abstract' as source,
    wins.is_about_cost as is_about_cost,
    wins.winner_id as winner_id,
    wins.loser_id as loser_id,
    wins.dataset_id as dataset_id
from core.abstract_wins as wins
inner join core.entities as winners on winners.entity_id = wins.winner_id
inner join core.entities as losers on losers.entity_id = wins.loser_id
left join core.entities as datasets on datasets.entity_id = wins.dataset_id
inner join core.papers on papers.doc_id = wins.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
union all by name
select *
from core.table_wins
