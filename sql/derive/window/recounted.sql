-- The lemmas of the old file whose pairs still hold: all their words share a lemma now too, and
-- share it with no other old lemma's. The pairs of all other words are counted again.
create temp table intact_lemmas as
with moves as (
    select distinct
        old_word_lemmas.unit_id as old_id,
        word_lemmas.unit_id as new_id
    from old_word_lemmas
    left join _osql.word_lemmas as word_lemmas on old_word_lemmas.word_id = word_lemmas.word_id
)

select * from moves
qualify
    new_id is not null
    and count(*) over (partition by old_id) = 1
    and count(*) over (partition by new_id) = 1;

create temp table recounted_words as
select
    word_lemmas.*,
    (intact_lemmas.old_id is null)::integer as wanted
from _osql.word_lemmas as word_lemmas
left join old_word_lemmas on word_lemmas.word_id = old_word_lemmas.word_id
left join intact_lemmas on old_word_lemmas.unit_id = intact_lemmas.old_id;
