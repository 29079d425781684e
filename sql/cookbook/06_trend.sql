-- One trend
-- How has the use of GRPO changed from month to month?
--
-- `entity_trend('family:Qwen', 'quarter')` follows a whole family.
select period, papers, per_thousand, caveat
from entity_trend('GRPO', 'month')
