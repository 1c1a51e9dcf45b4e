-- One row with the ids of two typed terms.
create or replace macro _osql.typed_pair(narrow_term, broad_term) as table (
    -- With no FROM and private aliases, nothing here can capture a column of the caller's.
    with _arguments as (
        select
            narrow_term::varchar as _narrow_text,
            broad_term::varchar as _broad_text
    )

    select
        _osql.term_id(_narrow_text) as narrow_id,
        _osql.term_id(_broad_text) as broad_id
    from _arguments
);
