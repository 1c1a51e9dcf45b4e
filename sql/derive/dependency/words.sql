-- The words, with spaCy's English labels and Universal Dependencies' made one set.
create temp table spelled as
select
    spelling,
    _osql.lower_case(_osql.plain_text(spelling)) as plain,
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
    case
        -- Dutch treebanks mark the parts of a word, and Korean ones list all its morphemes.
        when getvariable('language') = 'nl' and lemmas.is_word then replace(lemmas.plain, '_', '')
        when contains(lemmas.plain, '+') and regexp_matches(lemmas.plain, '^[가-힣]')
            then split_part(lemmas.plain, '+', 1)
        else lemmas.plain
    end as lemma,
    parsed.pos,
    lemmas.is_word,
    case
        when parsed.relation in ('nsubjpass', 'nsubj:pass', 'csubjpass', 'csubj:pass') then 'pass'
        when parsed.relation in ('agent', 'obl:agent') then 'agent'
        when parsed.relation = 'compound:prt' and getvariable('language') in ('de', 'nl')
            then 'separable'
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

-- German and Dutch write a verb and its particle as one word, unless the clause parts them:
-- "fand ... statt" is a form of stattfinden. Dutch parses may have joined them already (op_bellen).
update words
set
    lemma = if(
        getvariable('language') = 'nl' and starts_with(words.lemma, particles.form),
        words.lemma,
        particles.form || words.lemma
    ),
    form = words.form || ' ' || particles.form
from (
    select
        head,
        string_agg(form, '' order by node) as form
    from words
    where relation = 'separable' and is_word
    group by head
) as particles
where words.node = particles.head;
