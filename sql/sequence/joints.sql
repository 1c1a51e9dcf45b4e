-- The `_word_id` and `_role` of each token that can part the items of a list in prose.
create or replace macro _osql.joints() as table (
    select distinct
        _word_id,
        _role
    from _osql.cue_words()
    where _role in ('separator', 'conjunction', 'chain') and _offset = _length - 1
);
