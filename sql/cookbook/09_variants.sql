-- Variants and their claims
-- What are GRPO's variants, and what does each claim over which baseline?
--
-- The relation `builds_on` adds the papers that use it as a base or a part.
select lineage.name, gains.value, gains.unit, gains.metric, gains.baseline, paper_id
from lineage
left join gains using (paper_id)
where lineage.parent = 'GRPO' and lineage.relation = 'variant'
order by gains.value is null, lineage.name, gains.value
