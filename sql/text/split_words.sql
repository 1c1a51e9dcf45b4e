-- The tokens of a text, with their case kept.
--
-- No rule reaches across ASCII white space, so the loader may split on it and run this once for
-- each distinct chunk. Scripts written without spaces give a token for each character, and their
-- words are matched as phrases.
create or replace macro _osql.split_words(raw_text) as regexp_extract_all(  -- noqa: disable=LT01
    _osql.plain_text(raw_text).regexp_replace('--+', '—', 'g')
    -- A hyphen after a word takes no position, unless it is the minus of a grade (B-, AA-), a
    -- blood group (O-, Rh-) or a charge (Cl-, NO3-). \b and \w know only ASCII, so the letters of
    -- other alphabets are named as a range: the last letter of "ação-" is no blood group.
    .regexp_replace(
        '(\b(?i:[a-fho]|aaa?|bbb?|ccc?|ab|rhd?|cl|br|oh|cn|[a-z][a-z\d]*\d)-)'
        || '($|[^\w\x{c0}-\x{1fff}])'
        || '|([\x{c0}-\x{1fff}][a-zA-Z\d]+|[^\p{Z}\p{P}\p{S}\p{C}])-',
        '\1\3 \2',
        'g'
    )
    -- An opening quote is parted from its word, so that it is not read as a clitic.
    .regexp_replace('(^|[\p{Z}\p{C}(\[{"])''', '\1'' ', 'g'),
    '[a-zA-Z]+[nN]''[tT]\b'
    || '|''(?i:s|re|ve|ll|d|m)\b'
    || '|[a-zA-Z]+(?:\+\+|#\B)|[a-zA-Z][a-zA-Z\d]*(?:\+\B|-)'
    || '|\d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?\b|\d+(?:\.\d+)+'
    || '|[^\p{Z}\p{P}\p{S}\p{C}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+'
    || '|[^\p{Z}\p{C}]\p{M}*'
);
