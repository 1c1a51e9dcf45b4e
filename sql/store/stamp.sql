-- Describes the finished corpus.
insert into _osql.meta
select
    $format_version,
    $ordersql_version,
    $build_id,
    $macros_digest,
    $settings,
    count(*) as n_documents,
    coalesce(sum(n_tokens), 0) as n_tokens,
    list_sort(list_distinct($fields::varchar[])) as fields,
    greatest($next_doc_id, max(doc_id) + 1) as next_doc_id,
    greatest($next_word_id, (select max(word_id) + 1 from _osql.words)) as next_word_id
from _osql.documents;
