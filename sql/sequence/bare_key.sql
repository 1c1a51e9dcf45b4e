-- A key without the punctuation around it, as items are read: .gitignore, --force, build().
create or replace macro _osql.bare_key(spaced_tokens) as regexp_replace(
    regexp_replace(spaced_tokens, '^(?:[^\pL\pN]+ )+(\pL)', '\1'), '( [^\pL\pN%+]+)+$', ''
);
