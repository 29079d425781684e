-- One row per table of ours.
select 'core.' || table_name as name
from duckdb_tables()
where schema_name = 'core'
