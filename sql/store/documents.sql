-- Sums the `pieces`, a row for each new passage, into documents.
insert into _osql.documents
select
    doc_id,
    any_value(id) as id,
    any_value(source_id) as source_id,
    sum(n_tokens) as n_tokens,
    sum(n_words) as n_words,
    any_value(metadata) as metadata,
    min(first_line) as first_line
from pieces
group by doc_id
order by doc_id;

drop table pieces;
