-- One row with the ids of two typed terms. It has no FROM, so it captures no caller's column.
create or replace macro _osql.typed_pair(narrow_term, broad_term) as table (
    select
        _osql.term_id(narrow_term) as narrow_id,
        _osql.term_id(broad_term) as broad_id
);
