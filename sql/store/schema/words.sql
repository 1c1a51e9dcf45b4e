-- Every distinct token. Each load adds its new words, in the order of their text.
create table _osql.words (  -- noqa: PRS
    word_id integer,
    word varchar using compression uncompressed,  -- every query searches it
    count bigint,
    n_capitals bigint,  -- the occurrences with an upper-case letter
    n_documents integer,
    lemma varchar,  -- from the dictionary; null if that is the word itself
    lemma_id integer  -- the lowest word_id among the words that share a lemma
);

-- In a language with rules of its own: how often a word was written otherwise than it is held.
create table _osql.word_spellings (word varchar, spelling varchar, count bigint);
