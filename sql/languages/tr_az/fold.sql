-- The dotted and the dotless i are two letters, in either case.
create or replace macro _osql.fold(cased_text) as replace(_osql.lower_case(cased_text), 'ς', 'σ');
