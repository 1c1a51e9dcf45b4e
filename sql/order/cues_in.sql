-- The cues in each of the distinct stretches of a table that `tokens_in` can read.
--
-- Adds the cue's `_role`, the position of its `_first` token, and its `_length`.
create or replace macro _osql.cues_in(stretch_table) as table (
    with _matches as (
        select
            _token.* exclude (_position, _word_id, _capital),
            _listed._cue,
            _listed._role,
            _listed._length,
            _token._position - _listed._offset as _first,
            count(*) as _n_found
        from _osql.tokens_in(stretch_table) as _token
        inner join _osql.cue_words() as _listed on _token._word_id = _listed._word_id
        group by all
    )

    select * exclude (_cue, _n_found) from _matches
    where _n_found = _length
);
