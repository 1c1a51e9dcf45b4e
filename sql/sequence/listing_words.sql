-- For each of the `rated_listings`: how many of its items have words of each telling class.
create or replace macro _osql.listing_words(rated_table) as table (
    with _split as (
        select
            _listing,
            generate_subscripts(_keys, 1) as _place,
            string_split(unnest(_keys), ' ') as _tokens
        from query_table(rated_table)
    ),

    _words as (
        select
            _listing,
            _place,
            generate_subscripts(_tokens, 1) = 1 as _opens,
            unnest(_tokens) as _word
        from _split
    ),

    -- noqa: disable=AL03,LT09
    _classes (_word, _class) as (
        -- Without a tagger, a verb is a word with a form in -ing and a third form.
        select lemma, 'verb' from _osql.words
        group by lemma
        having bool_or(word like '%ing') and count(*) > 1
        union
        select word, 'function' from _osql.function_words
        union
        select word, 'bound' from _osql.all_label_words
        where role = 'bound' and word in ('before', 'after', 'pre', 'post')
        union
        select word, 'grade' from _osql.all_label_words
        where
            role in ('level', 'degree')
            and value > -2
            and word not in (select _common.word from _osql.function_words as _common)
        union
        select cue, 'cue' from _osql.all_order_cues
        where active and role in ('forward', 'backward')
    )
    -- noqa: enable=AL03,LT09

    select
        _listing,
        count(distinct _place) filter (where _opens and _class = 'verb') as _n_verbs,
        count(distinct _place) filter (where _opens and _class = 'function') as _n_clauses,
        count(distinct _word) filter (where _opens and _class = 'bound') as _n_bounds,
        count(distinct _word) filter (where _class = 'grade') as _n_grades,
        count(distinct _place) filter (where _class = 'cue') as _n_cued
    from _words
    left join _classes using (_word)
    group by _listing
);
