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

-- The two lemmas of each multiword term.
create or replace table _osql.phrases (term_id integer, first_id integer, second_id integer);

create or replace table _osql.phrase_contexts (
    term_id integer,
    side tinyint,  -- 0 to 3 for offsets +1, +2, -1 and -2, the order of their text; 4 is a spelling
    other_id integer,  -- the lemma there, or the word_id of a spelling's first word
    second_word_id integer,  -- of a spelling
    count bigint
);
