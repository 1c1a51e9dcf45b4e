-- A label as it is read: spaced, in lower case, and with plain signs.
create or replace macro _osql.label_text(label) as regexp_replace(  -- noqa: disable=LT01
    lower(replace(
        replace(translate(_osql.spaced(label), '–—−‑’′″“”≤≥', '----''''"""<>'), '½', '.5'),
        '''''', '"'
    )),
    '\b(under|over|lower|upper)(\pL{3})', '\1 \2', 'g'
);
