-- One row per published view and column, with their comments.
select
    views.view_name,
    views.comment as view_comment,
    columns.column_name,
    lower(columns.data_type) as data_type,
    columns.comment as column_comment
from duckdb_views() as views
inner join duckdb_columns() as columns on columns.table_oid = views.view_oid
where views.database_name = current_database() and views.schema_name = 'main' and not views.internal
order by views.view_name, columns.column_index
