-- One row per task that is rising or falling, in the periods of `trending_entities`. A task's papers
-- include those of its narrower tasks. With too little data there is one row, whose note says so.
-- name: The task's usual name.
-- trend: `rising`, `falling` or `too little data`.
-- lift: How many times as common it is now, among papers of the same primary category.
-- lift_low: Lower end of the lift's 95% interval.
-- lift_high: Upper end of the lift's 95% interval.
-- papers: Papers of the recent period that work on it.
-- baseline_papers: Papers of the earlier period that work on it.
-- per_thousand: `papers` per thousand of the recent period, not adjusted.
-- baseline_per_thousand: `baseline_papers` per thousand of the earlier period, not adjusted.
-- period: The recent period.
-- baseline_period: The earlier period.
-- caveat: Whether the recent period is unfinished or touched by a feed's incident.
-- note: Why there is no trend to show.
create view trending_tasks as
with compared as materialized (
    from core.latest_periods
)

select
    lifts.task_id as task_id,
    lifts.name as name,
    lifts.trend as trend,
    lifts.lift as lift,
    lifts.lift_low as lift_low,
    lifts.lift_high as lift_high,
    lifts.papers as papers,
    lifts.baseline_papers as baseline_papers,
    lifts.per_thousand as per_thousand,
    lifts.baseline_per_thousand as baseline_per_thousand,
    compared.period as period,
    compared.baseline_period as baseline_period,
    compared.caveat as caveat,
    lifts.note as note
from task_lift((select baseline_period from compared), (select period from compared)) as lifts
left join compared on true
where lifts.trend != 'unclear'
order by greatest(lifts.lift_low, 1 / lifts.lift_high) desc, lifts.task_id
