-- Vowel marks and tatweel are optional, and Arabic keyboards have another yeh and kaf.
-- M stands for the marks. A token of nothing else keeps them, as no token may be empty.
create or replace macro _osql.fold(cased_text) as regexp_replace(
    translate(lower(cased_text), 'ς' || 'يىك', 'σ' || 'ییک'),
    replace(
        '[M]*([^M])[M]*', 'M', '\x{0640}\x{064b}-\x{065f}\x{0670}'
    ),
    '\1',
    'g'
);
