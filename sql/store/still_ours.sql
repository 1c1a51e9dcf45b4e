-- The public macros and views that are still as ordersql made them.
-- CREATE OR REPLACE clears an object's comment, which is how a user's own version shows.
with present as (
    select
        function_name as name,
        comment
    from duckdb_functions()
    where database_name = current_database() and schema_name = 'main'
    union
    select
        view_name as name,
        comment
    from duckdb_views()
    where database_name = current_database() and schema_name = 'main'
)

select distinct
    installed.name,
    installed.kind
from _osql.installed as installed
inner join present on installed.name = present.name and installed.help = present.comment;
