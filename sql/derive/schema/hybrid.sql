-- The tables behind the `hybrid` measure. docs/expansion-methods.md says how they are filled.

-- In order of narrow_id and broad_id.
create or replace table _osql.matches (
    narrow_id integer,
    broad_id integer,
    pattern varchar,
    count integer,
    strength double,  -- the pattern's weight for each match, less where the match is doubtful
    quotation varchar  -- the strongest match
);

-- The smoothed share of the narrow term's pattern evidence that points to the broad one.
create or replace table _osql.shares (narrow_id integer, broad_id integer, share float);

-- Empty if no pattern matches. The vectors have length 127, or 0 where nothing is known.
create or replace table _osql.profiles (
    term_id integer,
    family_id integer,  -- the verb that the term derives from, or else the term itself
    noun_share double,  -- of its occurrences, those that make a whole noun phrase
    verb_share double,  -- of its family's verb, the occurrences in -ed or -ing
    as_narrow double,  -- the strength of its matches on each side
    as_broad double,
    own tinyint[64],  -- its features, reduced by SVD
    above tinyint[64],  -- the mean `own` of the terms broader than it
    below tinyint[64]  -- the mean `own` of the terms narrower than it
);
