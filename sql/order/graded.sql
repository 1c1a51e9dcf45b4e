-- How often each term follows a word of degree. Mild words do (very warm); extreme ones do not.
create or replace macro _osql.graded(mention_table) as table (
    with _degree_words as (
        select distinct _word_id from _osql.cue_words()
        where _role = 'degree' and _length = 1
    ),

    _degree_hits as materialized (
        select _hit.* from _osql.positions as _hit
        inner join _degree_words on _hit.word_id = _degree_words._word_id
    )

    select
        _span._term,
        count(*) as _count
    from query_table(mention_table) as _span
    inner join _degree_hits as _hit on _span._doc = _hit.doc_id and _span._start = _hit.position + 1
    where _span._exact
    group by _span._term
);
