-- The corpus and its documents. An append only adds rows.

-- One row.
create table _osql.meta (
    format_version integer,
    ordersql_version varchar,
    build_id varchar,  -- a digest of the inputs; the macros hold it, to recognise their tables
    macros_digest varchar,
    settings json,
    n_documents bigint,
    n_tokens bigint,
    fields varchar[],  -- the names in the documents' metadata
    -- No id below these is handed out again, even if its document or word has gone.
    next_doc_id integer,
    next_word_id integer
);

-- The public macros and views that ordersql made, as opposed to the user's own.
create table _osql.installed (name varchar, kind varchar, help varchar);

-- The digests are null for data in memory, and for what a file no longer holds.
create table _osql.sources (
    source_id integer,
    name varchar,
    path_digest varchar,  -- identifies the file without revealing its folder
    content_digest varchar,
    route_digest varchar  -- of its path from the database, which moving both together keeps
);

create table _osql.documents (
    doc_id integer,  -- the key that views call `document`
    id varchar,
    source_id integer,
    n_tokens integer,
    n_words integer,  -- the tokens that are not punctuation: a document's length in BM25
    metadata json,
    first_line integer  -- see `lines`
);

-- The stretches of a passage that its markup sets apart. They never overlap.
create table _osql.blocks (
    doc_id integer,
    passage_id integer,
    start integer,  -- the position of the first token
    stop integer,  -- and that after the last
    kind varchar,  -- heading, item, step (a numbered item), term, header, cell, code or event
    parent integer,  -- numbers the document's lists, tables and sets of sibling headings
    place integer,  -- the item, row or heading within the parent, from 0
    cell integer,  -- the column of a table, from 0
    depth integer,  -- the level of a heading or of a nested list, from 1
    text_start integer,  -- in characters of the passage, from 0
    text_stop integer
);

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

-- Ready-made counts as they were given, kept so that more can be appended.
create table _osql.counts (source_id integer, term varchar, feature varchar, count double);

-- Stands in where a macro is given no table of documents.
create table _osql.no_documents (document integer);
