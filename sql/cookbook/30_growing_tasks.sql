-- Growing tasks
-- Which tasks are growing?
--
-- The latest quarter against the one before. `task_lift(2025, 2026)` compares any two periods or
-- venues, and `task_trend('GUI agents', 'month')` follows one task.
select name, lift, lift_low, lift_high, papers, per_thousand, period, note
from trending_tasks
where trend != 'falling'
limit 20
