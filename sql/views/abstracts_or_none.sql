-- The abstracts, and a null one under the hash 0. Papers can take an inner join to these, which
-- DuckDB may put after the filters; a left join would read every abstract first.
create view core.abstracts_or_none as
select abstract_hash, abstract
from core.abstracts
union all
select 0::ubigint, null
