-- The patterns in force, the longest first, with the ids of the words between their slots.

-- A link is kept short, so that no walk along it leaves the margin of `read_text`.
create or replace temp macro longest_link() as 20;
-- It keeps a match's strength, in thousandths, below the bound in store_matches.sql.
create or replace temp macro greatest_weight() as 100;

with linked as (
    select
        pattern,
        max(weight) as weight,
        bool_and(nouns) as nouns,
        regexp_full_match(pattern, '\s*(\{narrow\}[^{}]+\{broad\}|\{broad\}[^{}]+\{narrow\})\s*')
            as has_slots,
        _osql.tokens(regexp_extract(pattern, '\}(.*)\{', 1, 's')) as link
    from patterns
    group by pattern
),

link_words as (
    select
        pattern,
        unnest(link) as word,
        generate_subscripts(link, 1) as place
    from linked
),

spelled as (
    select
        link_words.pattern,
        list(words.word_id order by link_words.place) as word_ids,
        arg_min(link_words.place - 1, (words.count, link_words.place)) as rarest
    from link_words
    inner join _osql.words as words on link_words.word = words.word
    group by link_words.pattern
)

select
    linked.pattern,
    coalesce(linked.has_slots and len(linked.link) between 1 and longest_link(), false)
    and coalesce(linked.weight between 0 and greatest_weight(), false) as is_valid,
    coalesce(len(spelled.word_ids) = len(linked.link), false) as can_match,
    linked.weight,
    linked.nouns,
    spelled.word_ids,
    spelled.rarest
from linked
left join spelled on linked.pattern = spelled.pattern
order by len(linked.link) desc, linked.pattern asc;
