-- Passes `argument` through if `_osql` is the schema of the file that the calling macro came from.
--
-- Macros find their tables in the caller's current database, so `use a; from b.expand('x')` would
-- answer from a. Every public macro wraps an argument in this; the test folds to a constant.
create or replace macro _osql.checked(caller_build_id, argument) as case
    when caller_build_id = '{build_id}' then argument
    else error('ordersql: this macro belongs to another attached corpus. USE that database first.')
end;
