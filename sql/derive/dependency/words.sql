-- The words of `parses`, with spaCy's English labels and Universal Dependencies' made one set.
create temp table parsed as
with listed as (
    select
        passage,
        unnest(parse, recursive := true)  -- noqa: AL03
    from parses
)

select
    -- One number for each word: the passage, then 20 bits each for the sentence and the index.
    (passage << 40) + (sentence::bigint << 20) + index as node,
    if(head = 0, null, node - index + head) as head,
    form,
    lemma,
    pos,
    relation
from listed;

create temp table spelled as
select
    spelling,
    _osql.fold(_osql.plain_text(spelling)) as plain,
    regexp_matches(spelling, '[\pL\pN]') as is_word
from (
    select form as spelling from parsed
    union
    select lemma as spelling from parsed
) as spellings;

create temp table words as
select
    parsed.node,
    parsed.head,
    forms.plain as form,
    lemmas.plain as lemma,
    parsed.pos,
    lemmas.is_word,
    case
        when parsed.relation in ('nsubjpass', 'nsubj:pass', 'csubjpass', 'csubj:pass') then 'pass'
        when parsed.relation in ('agent', 'obl:agent') then 'agent'
        when parsed.relation in ('prt', 'compound:prt') then 'prt'
        when parsed.relation in ('poss', 'nmod:poss', 'det:poss') then 'poss'
        when parsed.relation in ('auxpass', 'aux:pass') then 'auxpass'
        when parsed.relation in ('nsubj', 'csubj') then 'subj'
        when parsed.relation = 'dobj' then 'obj'
        when parsed.relation = 'dative' then 'iobj'
        when parsed.relation = 'relcl' then 'acl'
        when parsed.relation = 'neg' then 'advmod'
        when parsed.relation = 'npadvmod' then 'obl'
        when parsed.relation = 'oprd' then 'xcomp'
        when parsed.relation like 'nsubj:%' then 'subj'
        else lower(split_part(parsed.relation, ':', 1))
    end as relation
from parsed
inner join spelled as forms on parsed.form = forms.spelling
inner join spelled as lemmas on parsed.lemma = lemmas.spelling;
