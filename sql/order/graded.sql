-- How often each term follows a word of degree. Mild words do (very warm); extreme ones do not.
create or replace macro _osql.graded(mention_table) as table (
    with _degree_words as (
        select distinct _word_id from _osql.cue_words()
        where _role = 'degree' and _length = 1
    ),

    _before as (
        select
            _term,
            _doc,
            _start - 1 as _position
        from query_table(mention_table)
        where _exact
    )

    select
        _token._term,
        count(*) as _count
    from _osql.tokens_at('_before') as _token
    inner join _degree_words on _token._word_id = _degree_words._word_id
    group by _token._term
);
