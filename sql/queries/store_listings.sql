-- Rates the listings that $1 has as JSON, which DuckDB reads far faster than bound lists.
create or replace temp table _listings as
with given as materialized (
    select  -- noqa: LT09
        unnest(from_json($1, '[{
            "_listing": "integer", "_kind": "varchar", "_doc": "integer", "_start": "integer",
            "_stop": "integer", "_keys": "varchar[]", "_doubts": "boolean[]", "_capitals": "boolean[]"
        }]'), max_depth := 2)
)

select * from _osql.rated_listings('given');
