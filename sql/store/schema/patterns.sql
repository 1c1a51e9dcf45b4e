-- The patterns that the `hybrid` measure looks for.

-- Your own patterns, which loads keep. One spelled like a built-in pattern replaces it.
create schema if not exists osql_user;

create table if not exists osql_user.patterns (
    pattern varchar not null,  -- '{broad} such as {narrow}': the two slots, with words between
    weight double not null default 1,  -- what one match is worth; 0 turns a pattern off
    nouns boolean not null default true  -- whether a slot takes a noun phrase or the nearest word
);

create table _osql.patterns (pattern varchar, weight double, nouns boolean);

insert into _osql.patterns
with broad_first (weight, links) as (
    values
    (1.0, 'such as|like|especially|particularly|notably|mainly|other than|except'),
    (0.8, 'including|for example|for instance|e.g.|namely|mostly|called|known as'),
    (0.5, 'include'),
    (0.15, ':|usually|named|i.e.')
),

narrow_first (weight, links) as (
    values
    (1.2, 'and other|or other|and similar|or similar|and related|or another|and many other'),
    (1.2, 'and some other|and several other|and various other|and all other|and most other'),
    (1.2, 'or any other|or some other|among other'),
    (1.0, 'is a|is an|is any|is one of|are a|are an|are one of|are among'),
    (0.8, 'was one of|like other|unlike other|like most|like many'),
    (0.5, 'is the|are|was a|was an|is also a|which is a|which are|(a|(an|refers to'),
    (0.5, 'is considered a'),
    (0.15, ', a|, an|as a|as an|is another|was the|were|means')
)

select
    '{broad} ' || unnest(string_split(links, '|')) || ' {narrow}' as pattern,
    weight,
    true as nouns
from broad_first
union all
select
    '{narrow} ' || unnest(string_split(links, '|')) || ' {broad}' as pattern,
    weight,
    true as nouns
from narrow_first
union all
select
    '{narrow} ' || unnest(['and', 'or']) || ' otherwise {broad}' as pattern,
    1 as weight,
    false as nouns;
