-- Adds the new counts of multiword terms to those of the old file that still hold.
insert into _osql.phrase_contexts
with kept as (
    select
        phrases.term_id,
        old.side,
        if(old.side = 4, old.other_id, intact_lemmas.new_id) as other_id,
        old.second_word_id,
        old.count
    from old_phrase_contexts as old
    inner join phrases on old.term_id = phrases.old_id
    left join intact_lemmas on old.other_id = intact_lemmas.old_id
    where old.side = 4 or intact_lemmas.new_id is not null
),

added as (
    select
        term_id,
        side,
        other_id,
        second_word_id,
        sum(count)::bigint as count
    from shard_counts
    group by term_id, side, other_id, second_word_id
)

select
    term_id,
    side,
    other_id,
    second_word_id,
    coalesce(kept.count, 0) + coalesce(added.count, 0) as count
from kept
full join added using (term_id, side, other_id, second_word_id);
