-- One row per baseline, metric and kind of difference, with the gains that papers report over it.
-- Each paper counts once, with its largest. Set-ups differ, so the figures only give a feel.
-- baseline: The baseline's usual name.
-- metric: The metric's usual name; null if the sentence names none.
-- papers: Papers that report such a gain.
-- median_gain: The median of their values.
-- smallest_gain: The smallest of their values.
-- largest_gain: The largest of their values.
-- baseline_id: Entity id of the baseline.
create view gains_by_baseline as
with largest as (
    select
        baseline_id, baseline, metric, unit, direction, is_percentage_points, max(value) as value
    from gains
    group by baseline_id, baseline, metric, unit, direction, is_percentage_points, paper_id
)

select
    baseline as baseline,
    metric as metric,
    unit as unit,
    direction as direction,
    is_percentage_points as is_percentage_points,
    count(*) as papers,
    round(median(value), 4) as median_gain,
    min(value) as smallest_gain,
    max(value) as largest_gain,
    baseline_id as baseline_id
from largest
group by baseline_id, baseline, metric, unit, direction, is_percentage_points
