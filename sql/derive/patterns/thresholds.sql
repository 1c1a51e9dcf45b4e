-- The thresholds of the statements in this folder. They are round numbers, and the weights of
-- `hybrid` were fitted with them.

-- terms.sql: added to a word's count, so that a rare word is not surely a noun.
create or replace temp macro noun_prior() as 5;
-- terms.sql: a name has a capital in more than this share of its uses.
create or replace temp macro name_share() as 0.5;

-- families.sql: a spelling seen less often may be a typing error.
create or replace temp macro fewest_spellings() as 2;
-- families.sql: a verb has forms in -ed or -ing for at least this share of its count.
create or replace temp macro least_verb_share() as 0.02;
-- families.sql: a shorter verb begins too many unrelated words, so only the surest endings count.
create or replace temp macro shortest_safe_verb() as 4;

-- links.sql: a compound counts as this much of a match for its last word, if that is a noun.
create or replace temp macro compound_strength() as 0.5;
create or replace temp macro least_noun_share() as 0.02;

-- contexts.sql: a rarer term has too few contexts to lose any.
create or replace temp macro common_term_count() as 100;
-- contexts.sql: a common term's context must be seen twice, and once in every 5,000 of its uses.
create or replace temp macro fewest_contexts(term_count) as greatest(2, term_count / 5000);
-- contexts.sql: the features that the most terms have. It bounds the time of the SVD.
create or replace temp macro most_contexts() as 20000;

-- The strongest relatives of each term that smoothing keeps, so that its products stay sparse.
create or replace temp macro most_parents() as 12;
create or replace temp macro most_siblings() as 20;
create or replace temp macro most_children() as 300;
