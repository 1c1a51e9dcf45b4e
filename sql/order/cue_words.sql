-- The tokens of the cues that apply to this corpus. `_offset` counts from 0.
create or replace macro _osql.cue_words() as table (
    with _cues as (
        select
            _osql.tokens(_listed.cue) as _tokens,
            _listed.role as _role
        from _osql.all_order_cues as _listed
        where _listed.active
    ),

    _each as (
        select
            _tokens as _cue,
            _role,
            len(_tokens) as _length,
            generate_subscripts(_tokens, 1) - 1 as _offset,
            unnest(_tokens) as _token
        from _cues
    )

    select distinct
        hash(_each._cue) as _cue,
        _each._role,
        _each._length,
        _each._offset,
        _word.word_id as _word_id
    from _osql.words as _word
    inner join _each on _word.word = _each._token
);
