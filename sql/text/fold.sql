-- A token as the index holds it. `sql/languages/` has this macro for languages with more rules.
--
-- `lower` sees one character at a time, so final sigma needs folding as well.
create or replace macro _osql.fold(cased_text) as replace(lower(cased_text), 'ς', 'σ');
