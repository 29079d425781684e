-- One row per table of ours, with the number of rowids that it has used.
select table_name, estimated_size
from duckdb_tables()
where schema_name = 'core'
