-- Capitals and Swiss spelling write ß as ss.
create or replace macro _osql.fold(cased_text) as replace(
    replace(lower(cased_text), 'ς', 'σ'), 'ß', 'ss'
);
