-- Vowel marks, tatweel, and the hamza or madda on an alef are optional.
-- M stands for the marks. A token of nothing else keeps them, as no token may be empty.
create or replace macro _osql.fold(cased_text) as regexp_replace(
    translate(lower(cased_text), 'ς' || 'آأإٱ', 'σ' || repeat('ا', 4)),
    replace(
        '[M]*([^M])[M]*', 'M', '\x{0640}\x{064b}-\x{065f}\x{0670}\x{06d6}-\x{06ed}'
    ),
    '\1',
    'g'
);
