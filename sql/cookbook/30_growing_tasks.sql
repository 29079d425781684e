-- Growing tasks
-- Which tasks are growing?
--
-- A task's papers include those of its narrower tasks. `task_trend('GUI agents', 'month')` charts one.
select name, lift, lift_low, lift_high, papers, per_thousand, note
from task_lift(2025, 2026)
where trend in ('rising', 'too little data')
limit 20
