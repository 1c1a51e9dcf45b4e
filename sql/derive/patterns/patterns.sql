-- The patterns in force, the longest first, with the ids of the words between their slots.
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
    coalesce(linked.has_slots and len(linked.link) between 1 and 20, false)
    and coalesce(linked.weight between 0 and 100, false) as is_valid,
    coalesce(len(spelled.word_ids) = len(linked.link), false) as can_match,
    linked.weight,
    linked.nouns,
    spelled.word_ids,
    spelled.rarest
from linked
left join spelled on linked.pattern = spelled.pattern
order by len(linked.link) desc, linked.pattern asc;
