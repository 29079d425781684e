-- Families
-- Which models and data sets are used most, with editions and sizes rolled up?
select family, type, papers, members[:5] as main_members
from entity_families
order by papers desc, family
limit 20
