-- What window features are counted from, kept so that an append need only count its own text.

-- The lemma that each word was counted as.
create or replace table _osql.word_lemmas (word_id integer, unit_id integer);

-- How often one lemma stands one or two tokens before another.
create or replace table _osql.pairs (
    first_id integer,
    second_id integer,
    distance tinyint,
    count bigint
);
