-- One row per task of at least ten papers, narrower tasks' included, with how many times as common
-- it is in the target as in the baseline: `task_lift(2025, 2026)`. The sides, the method and the
-- columns are those of `entity_lift`. With too little data there is one row, whose note says so.
-- name: The task's usual name.
create macro task_lift(baseline, target) as table
with lift_papers as (
    select doc_id, is_target, categories[:1] as categories
    from core.compared_papers(baseline, target)
),

task_uses as (
    select doc_id, task_id as item from core.task_members
),

lifts as materialized (
    select *
    from core.stratified_lift('lift_papers', 'task_uses')
    where least(target_comparable, baseline_comparable) >= 100 and papers + baseline_papers >= 10
)

select
    tasks.task_id as task_id,
    tasks.name as name,
    lifts.trend as trend,
    lifts.lift as lift,
    lifts.lift_low as lift_low,
    lifts.lift_high as lift_high,
    lifts.papers as papers,
    lifts.baseline_papers as baseline_papers,
    lifts.per_thousand as per_thousand,
    lifts.baseline_per_thousand as baseline_per_thousand,
    lifts.note as note
from lifts
inner join tasks on tasks.task_id = lifts.item
union all by name
select
    'too little data' as trend,
    'Too little data for a trend: each side needs 100 papers in categories that both have, and a'
    || ' task needs ten.' as note
where not exists (from lifts)
order by lift_low desc nulls last, task_id
