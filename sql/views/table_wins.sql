-- One row per paper, rival in its tables, and data set. A contest sets the paper's best score
-- against the rival's best under the same labels, and whichever takes more contests wins.
create view core.table_wins as
with scores as (
    select * from core.resolved_cells where is_score and name is not null
),

own as (
    select *, case when better = 'lower' then -1 else 1 end as way
    from scores
    where whose = 'own' and is_sure and not needs_review and better is not null
    qualify row_number() over (partition by doc_id, contest order by way * value desc, cell) = 1
),

contests as (
    select
        own.doc_id as doc_id,
        own.name as own_name,
        own.method_id as own_id,
        rival.name as rival_name,
        rival.method_id as rival_id,
        own.dataset_name as dataset,
        own.dataset_id as dataset_id,
        own.metric as metric,
        own.cell as cell,
        sign(own.way * (own.value - rival.value)) as outcome,
        own.evidence || ', against ' || rival.method || ' | ' || rival.evidence[rival.mark_start + 1:] as evidence
    from own
    inner join scores as rival on rival.doc_id = own.doc_id and rival.contest = own.contest
    where rival.whose = 'rival'
        and coalesce(rival.method_id != own.method_id, rival.name != own.name)
        -- To accept a doubted header for one row is to accept it for all.
        and (rival.is_sure or rival.doubt = own.doubt)
    qualify row_number() over (
        partition by own.doc_id, own.contest, rival.name order by own.way * rival.value desc, rival.cell
    ) = 1
),

decided as (
    select *
    from contests
    qualify outcome != 0
        and outcome = sign(sum(outcome) over (partition by doc_id, rival_name, dataset))
),

oriented as (
    select
        *,
        case when outcome > 0 then own_name else rival_name end as winner,
        case when outcome > 0 then own_id else rival_id end as winner_id,
        case when outcome > 0 then rival_name else own_name end as loser,
        case when outcome > 0 then rival_id else own_id end as loser_id
    from decided
    qualify row_number() over (partition by doc_id, rival_name, dataset order by cell) = 1
)

select
    oriented.doc_id as doc_id,
    coalesce(winners.name, oriented.winner) as winner,
    coalesce(losers.name, oriented.loser) as loser,
    coalesce(datasets.name, oriented.dataset) as dataset,
    coalesce(metrics.metric, oriented.metric) as metric,
    oriented.evidence as evidence,
    'table' as source,
    false as is_about_cost,
    oriented.winner_id as winner_id,
    oriented.loser_id as loser_id,
    oriented.dataset_id as dataset_id
from oriented
left join core.entities as winners on winners.entity_id = oriented.winner_id
left join core.entities as losers on losers.entity_id = oriented.loser_id
left join core.entities as datasets on datasets.entity_id = oriented.dataset_id
left join core.metrics on metrics.wording = oriented.metric
