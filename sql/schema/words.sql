-- Every distinct token. Ids follow the text's order.
create table _osql.words (  -- noqa: PRS
    word_id integer,
    word varchar using compression uncompressed,  -- every query searches it
    count bigint,
    lemma_id integer  -- the lowest word_id among the words that share a dictionary lemma
);
