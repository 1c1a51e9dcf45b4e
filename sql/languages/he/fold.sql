-- Vowel points and cantillation marks are optional.
-- M stands for the marks. A token of nothing else keeps them, as no token may be empty.
create or replace macro _osql.fold(cased_text) as regexp_replace(
    replace(lower(cased_text), 'ς', 'σ'),
    replace(
        '[M]*([^M])[M]*', 'M', '\x{0591}-\x{05c7}'
    ),
    '\1',
    'g'
);
