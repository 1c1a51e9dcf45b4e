-- The tokens of a text, as `_osql.words` spells them.
create or replace macro _osql.tokens(raw_text) as [
    _osql.fold(_token) for _token in _osql.split_words(raw_text::varchar)
];
