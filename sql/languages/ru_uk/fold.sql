-- Stress marks and the dots of ё are optional. A grave accent composes with е and и.
-- M stands for the marks. A token of nothing else keeps them, as no token may be empty.
create or replace macro _osql.fold(cased_text) as regexp_replace(
    translate(lower(cased_text), 'ςёѐѝ', 'σееи'),
    replace(
        '[M]*([^M])[M]*', 'M', '\x{0300}\x{0301}'
    ),
    '\1',
    'g'
);
