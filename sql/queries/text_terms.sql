-- How often each term occurs in each row of `given_texts`, a table of text_id and text.
with recursive placed as materialized (
    select
        text_id,
        unnest(tokens) as token,
        generate_subscripts(tokens, 1) as place
    from (
        select
            text_id,
            _osql.tokens(text) as tokens
        from given_texts
    ) as tokenised
),

beginnings as materialized (
    select distinct array_to_string(string_split(key, ' ')[:n_tokens], ' ') as key
    from (
        select
            key,
            unnest(range(1, len(string_split(key, ' ')))) as n_tokens
        from _osql.forms
    ) as lengths
),

-- A span grows by a token for as long as some longer term begins with it.
spans (text_id, key, next_place) as (
    select
        text_id,
        token,
        place + 1
    from placed
    union all
    select
        spans.text_id,
        spans.key || ' ' || placed.token,
        placed.place + 1
    from spans
    inner join beginnings on spans.key = beginnings.key
    inner join placed on spans.text_id = placed.text_id and spans.next_place = placed.place
)

select
    spans.text_id,
    forms.term_id,
    count(*) as count
from spans
inner join _osql.forms as forms on spans.key = forms.key
where forms.priority = 1
group by spans.text_id, forms.term_id;
