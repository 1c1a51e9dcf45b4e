-- How often each term follows a word of degree. Mild words do (very warm); extreme ones do not.
create or replace macro _osql.graded(query_terms) as table (
    with _degree_hits as materialized (
        select * from _osql.positions as _hit
        where _hit.word_id in (
            select _word_id from _osql.cue_words()
            where _role = 'degree' and _length = 1
        )
    )

    select
        _span._term,
        count(*) as _count
    from _osql.spans(query_terms) as _span
    inner join _degree_hits as _hit on _span._doc = _hit.doc_id and _span._start = _hit.position + 1
    group by _span._term
);
