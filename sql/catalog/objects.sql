-- One row per view and macro of the warehouse, with the words that `drop` and `comment on` take.
with objects as (
    select schema_name, view_name as name, 'view' as kind
    from duckdb_views()
    where database_name = current_database() and not internal
    union
    select
        schema_name,
        function_name as name,
        if(function_type = 'table_macro', 'macro table', 'macro') as kind
    from duckdb_functions()
    where database_name = current_database() and not internal
)

select if(schema_name = 'main', name, schema_name || '.' || name) as name, kind
from objects
