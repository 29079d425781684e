-- One row per column of a published view.
select columns.table_name as view_name, columns.column_name
from duckdb_columns() as columns
inner join duckdb_views() as views on views.view_oid = columns.table_oid
where columns.database_name = current_database() and columns.schema_name = 'main'
