-- Each word's term, and what its spelling says about it. The columns are those of `Trait`.
with single_words as (
    select
        key as word,
        term_id
    from _osql.forms
    where priority = 1
),

lemmas as (
    select
        lemma_id,
        min(length(word)) as shortest
    from _osql.words
    group by lemma_id
)

select
    words.word_id,
    coalesce(single_words.term_id, -1) as term_id,
    words.count,
    regexp_matches(words.word, '^[\pL\pN]') and words.word not in (
        select listed.word from _osql.function_words as listed
    ) and words.word not in ('including', 'especially', 'particularly', 'usually') as content,
    regexp_matches(words.word, '[^s]s$') and length(words.word) > lemmas.shortest
    or regexp_matches(words.word, '\pL{2}[^aisu]s$') and words.count < 10
    or words.word in ('people', 'children', 'men', 'women', 'species', 'fungi', 'bacteria')
        as plural,
    words.word in ('the', 'a', 'an', 'its', 'his', 'her', 'their', 'your', 'our', 'my', '''s')
        as article,
    words.word in (
        'the', 'a', 'an', 'its', 'his', 'her', 'their', 'your', 'some', 'many', 'most', 'more',
        'several', 'any', 'all', 'other', 'very', 'also', 'even', 'few', '"'
    ) as opener,
    words.word in (
        '.', ';', ':', ')', '!', '?', 'of', 'is', 'are', 'was', 'were', 'has', 'have', 'can',
        'that', 'which', 'who', 'in', 'with', 'for'
    ) as closer,
    words.word in (
        'of', 'in', 'on', 'at', 'to', 'for', 'from', 'with', 'by', 'as', 'about', 'between', 'into',
        'during', 'under', 'over', 'near', 'through', 'without', 'within', 'among', 'against'
    ) as preposition,
    words.word in ('.', '!', '?', ':', ';', '"') as stop,
    words.word in ('and', 'or') as conjunction,
    words.word = ',' as comma,
    words.word = ':' as colon,
    words.word = 'of' as of,
    words.word = '''s' as possessive,
    words.word = '(' as opening_bracket,
    words.word = ')' as closing_bracket,
    words.word = '"' as quote,
    -- In "a kind of bird", the head is bird.
    regexp_full_match(
        words.word,
        '(type|kind|sort|form|breed|member|group|example|piece|style|genre|range|number|branch'
        || '|item|article|one|order|lot)s?|species|genus|genera|variet(y|ies)'
        || '|famil(y|ies)|class(es)?'
    ) as transparent
from _osql.words as words
inner join lemmas on words.lemma_id = lemmas.lemma_id
left join single_words on words.word = single_words.word;
