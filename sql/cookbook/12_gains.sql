-- Gains by baseline
-- By how much do papers say that they beat each baseline?
select baseline, metric, unit, direction, papers, median_gain, largest_gain
from gains_by_baseline
order by papers desc, baseline, metric
limit 20
