-- The documents and their index. Every load drops the private schema `_osql` and builds it anew.

-- One row.
create table _osql.meta (
    format_version integer,
    ordersql_version varchar,
    build_id varchar,  -- a digest of the inputs; the macros hold it, to recognise their tables
    macros_digest varchar,
    settings json,
    n_documents bigint,
    n_tokens bigint
);

-- The public macros and views that ordersql made, as opposed to the user's own.
create table _osql.installed (name varchar, kind varchar, help varchar);

create table _osql.sources (
    source_id integer,
    name varchar,
    path_digest varchar,  -- identifies the file without revealing its folder; null for data frames
    content_digest varchar
);

create table _osql.documents (doc_id integer, id varchar, source_id integer, n_tokens integer);

create table _osql.parses (
    passage_id integer,
    text_digest varchar,  -- of the model and the text; null without a parser
    parse struct(
        sentence integer,
        index integer,
        form varchar,
        lemma varchar,
        pos varchar,
        head integer,
        relation varchar
    )[]
);

-- Sorted by all three keys within segments of millions of rows, so that zone maps find a word.
create table _osql.positions (
    word_id integer,
    doc_id integer,
    position integer,  -- from 0
    capital boolean  -- whether the token held an upper-case letter
);
