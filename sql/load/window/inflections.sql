-- The inflections that are frequent enough, like their lemmas, for their contexts to be compared.
create temp table inflections as
select
    inflection.word_id,
    base.word_id as base_id
from dictionary as inflection
inner join dictionary as base on inflection.lemma = base.word
where inflection.word_id <> base.word_id and least(inflection.count, base.count) >= 50;

create temp table compared_words as
select
    word_id,
    word_id as unit_id
from dictionary;
