-- One row per view that a user may query, their own included.
select view_name as name
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and not internal
