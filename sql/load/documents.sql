insert into _osql.documents
select
    doc_id,
    any_value(id) as id,
    any_value(source_id) as source_id,
    sum(n_tokens) as n_tokens
from pieces
group by doc_id
order by doc_id;

drop table pieces;
