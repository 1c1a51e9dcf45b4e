-- The id of the term that a typed word or phrase stands for; null if there is none.
create or replace macro _osql.term_id(typed_term) as (
    with _typed as (
        select
            typed_term::varchar as _text,
            _osql.lookup_key(typed_term) as _key
    )

    -- The exact spelling comes first, as false sorts before true.
    select arg_min(_form.term_id, (_form.form <> _typed._text, _form.priority))
    from _typed
    inner join _osql.forms as _form on _typed._key = _form.key
);
