-- Spellings of a name
-- Which spellings and long forms were merged into GRPO?
--
-- An `alias` row in `corrections.csv` merges two more.
select alias, kind, papers
from entity_aliases
where name = 'GRPO'
order by papers desc, alias
