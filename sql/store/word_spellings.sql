-- Adds `shard_spellings` to the stored ones.
create temp table summed_spellings as
select
    word,
    spelling,
    sum(count) as count
from (
    select * from _osql.word_spellings
    union all
    select * from shard_spellings
) as listed
group by word, spelling;

delete from _osql.word_spellings;

insert into _osql.word_spellings
select * from summed_spellings
order by word, spelling;

drop table summed_spellings;
