-- A word as it is shown: in lower case, with the marks and letters that `fold` may merge.
create or replace macro _osql.lower_case(cased_text) as regexp_replace(
    lower(cased_text), '([ά-ώἀ-ῷ])σ$', '\1ς'
);
