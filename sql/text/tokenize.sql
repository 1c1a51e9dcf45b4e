-- The tokens of a text, as the index holds them: lower case, with punctuation as tokens.
--
-- Example  select tokenize('Monday''s semi-arid plain');
create or replace macro tokenize(raw_text) as _osql.tokens(raw_text);
