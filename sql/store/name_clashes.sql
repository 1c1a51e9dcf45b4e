-- The user's objects that have the name and the kind of one that ordersql is about to make.
with present as (
    select
        function_name as name,
        database_name,
        schema_name,
        false as is_relation
    from duckdb_functions()
    union all
    select
        table_name as name,
        table_catalog as database_name,
        table_schema as schema_name,
        true as is_relation
    from information_schema.tables
)

select
    lower(name) as name,
    lower(name) in (select installed.name from _osql.installed as installed) as was_ours
from present
where
    database_name = current_database()
    and schema_name = 'main'
    and list_contains(if(is_relation, $views, $macros), lower(name));
