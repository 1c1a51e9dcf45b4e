-- One row: the sizes of the corpus and the settings that it was loaded with.
create or replace view corpus_info as
select
    n_documents as documents,
    n_tokens as tokens,
    (select count(*) from _osql.words) as words,
    (select count(*) from _osql.terms) as terms,
    (select count(*) from _osql.vectors) as weights,
    (select count(*) from _osql.sources) as sources,
    settings ->> 'features' as features,
    settings ->> 'language' as language,
    settings ->> 'parser' as parser,
    settings ->> 'split' as split,
    (settings ->> 'min_term_count')::integer as min_term_count,
    (settings ->> 'min_feature_count')::integer as min_feature_count,
    format_version,
    ordersql_version,
    nullif(array_to_string(fields, ', '), '') as fields
from _osql.meta;
