-- The tokens of each stretch in a table of `_listing`, `_kind`, `_doc`, `_from` and `_to`.
--
-- `_words` and `_lemmas` are parted by spaces, and `_capitals` has a 0 or 1 for each.
create or replace macro _osql.token_lists(stretch_table) as table (
    select
        _token._listing,
        _token._kind,
        _token._doc,
        min(_token._position) as _start,
        string_agg(_word.word, ' ' order by _token._position) as _words,
        string_agg(
            replace(coalesce(_word.lemma, _word.word), ' ', ''), ' ' order by _token._position
        )
            as _lemmas,
        string_agg(_token._capital::integer, '' order by _token._position) as _capitals
    from _osql.words as _word
    inner join _osql.tokens_in(stretch_table) as _token on _word.word_id = _token._word_id
    group by _token._listing, _token._kind, _token._doc, _token._from
    order by _token._doc, _token._listing, _start
);
