-- The tokens of a text, with their case kept.
--
-- No rule reaches across ASCII white space, so the loader may split on it and run this once for
-- each distinct chunk. Scripts written without spaces give a token for each character, and their
-- words are matched as phrases.
create or replace macro _osql.split_words(raw_text) as regexp_extract_all(  -- noqa: disable=LT01
    _osql.plain_text(raw_text).regexp_replace('--+', '—', 'g')
    -- A hyphen after a word takes no position, unless it makes a grade (B-, AA-).
    .regexp_replace('(\b[a-dA-D]{1,3}-\B)|([^\p{Z}\p{P}\p{S}\p{C}])-', '\1\2 ', 'g')
    -- An opening quote is parted from its word, so that it is not read as a clitic.
    .regexp_replace('(^|[\p{Z}\p{C}(\[{"])''', '\1'' ', 'g'),
    '[a-zA-Z]+[nN]''[tT]\b'
    || '|''(?i:s|re|ve|ll|d|m)\b'
    || '|[a-zA-Z]+(?:\+\+|[+#]\B)|[a-dA-D]{1,3}-'
    || '|\d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?\b|\d+(?:\.\d+)+'
    || '|[^\p{Z}\p{P}\p{S}\p{C}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+'
    || '|[^\p{Z}\p{C}]\p{M}*'
);
