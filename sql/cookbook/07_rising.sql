-- Rising methods and data sets
-- What is named more often in 2026 than in 2025?
--
-- The sides may be months, quarters, ranges or venues: `'2026-Q1'`, `'2025-06..2025-12'`, `'CVPR'`.
-- The view `trending_entities` compares the latest two quarters.
select name, type, lift, lift_low, lift_high, per_thousand, note
from entity_lift(2025, 2026)
where trend in ('rising', 'too little data')
limit 20
