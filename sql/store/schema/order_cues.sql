-- Words that say how two neighbouring terms relate. They name no sequence and no pair.
-- A cue with a null language applies to every corpus. docs/ordering.md explains the roles.
create table _osql.order_cues (cue varchar, role varchar, language varchar);

insert into _osql.order_cues
select
    unnest(string_split(cues, '|')) as cue,
    role,
    language
from (
    values
    (null, 'separator', ',|;|、|،|•|→'),
    (null, 'conjunction', '/|&|和|或|与|與|及'),
    (null, 'filler', '"|(|)|-|«|»'),
    (null, 'forward', '→|然后|然後'),
    (null, 'chain', '<|>|<=|>=|=>|≤|≥|→|⇒|⟶|➔'),

    ('en', 'conjunction', 'and|or|nor'),
    ('en', 'filler', 'the|a|an|to|then'),
    ('en', 'forward', 'then|before|into|until|later|next|finally|followed by|succeeded by'),
    ('en', 'forward', 'replaced by|become|becomes|became|precedes|after that|after which'),
    ('en', 'backward', 'after|preceded by|follows'),
    ('en', 'stronger', 'even|if not|but not|though not|but never|not quite|almost|indeed'),
    ('en', 'weaker', 'at least|but still|but just|but merely|but only'),
    ('en', 'degree', 'very|fairly|slightly|somewhat|relatively|too|less'),
    ('en', 'between', 'between|neither'),
    ('en', 'range', 'to|through'),
    ('en', 'announcement', 'this order|that order|following order|the order|order of|in order:'),
    ('en', 'announcement', 'in order,|in order)|in order from|ordered|sequence|precedence'),
    ('en', 'announcement', 'ascending|descending|increasing|decreasing|from lowest|from highest'),
    ('en', 'announcement', 'from least|from most|successive|chronological|priority order'),
    ('en', 'ladder', 'levels|level|phases|stages|steps|ranks|grades|tiers|priorities|priority'),
    ('en', 'ladder', 'lifecycle|life cycle|hierarchy|severity|scale|pipeline|workflow|timeline'),
    ('en', 'set', 'examples|reasons|ways|options|rules|issues|problems|features|requirements'),
    ('en', 'set', 'benefits|advantages|goals|guidelines|alternatives|resources|any of|such as'),
    ('en', 'set', 'include|includes|including|for example|alphabetical|alphabetically'),
    ('en', 'bc', 'bc|bce'),

    ('de', 'conjunction', 'und|oder|sowie|noch'),
    ('de', 'filler', 'der|die|das|den|dem|ein|eine|bis|dann'),
    ('de', 'forward', 'dann|danach|bevor|später|schließlich|anschließend|gefolgt von'),
    ('de', 'backward', 'nachdem'),
    ('de', 'stronger', 'sogar|wenn nicht|aber nicht'),
    ('de', 'weaker', 'zumindest|wenigstens'),
    ('de', 'degree', 'sehr|ziemlich|etwas|relativ|weniger'),
    ('de', 'between', 'zwischen|weder'),
    ('de', 'range', 'bis'),
    ('de', 'announcement', 'reihenfolge|aufsteigend|absteigend'),
    ('de', 'bc', 'v'),

    ('fr', 'conjunction', 'et|ou|ni'),
    ('fr', 'filler', 'le|la|les|l|''|un|une|à|puis'),
    ('fr', 'forward', 'puis|ensuite|avant|enfin|suivi de|suivie de|devient'),
    ('fr', 'backward', 'après'),
    ('fr', 'stronger', 'voire|sinon|mais pas'),
    ('fr', 'weaker', 'du moins|au moins'),
    ('fr', 'degree', 'très|assez|trop|relativement|moins'),
    ('fr', 'between', 'entre'),
    ('fr', 'range', 'à'),
    ('fr', 'announcement', 'cet ordre|par ordre|ordre suivant|croissant|décroissant'),
    ('fr', 'bc', 'av'),

    ('es', 'conjunction', 'y|e|o|u|ni'),
    ('es', 'filler', 'el|la|los|las|un|una|a|luego'),
    ('es', 'forward', 'luego|antes de|hasta|finalmente|seguido de|seguida de'),
    ('es', 'backward', 'tras|después de'),
    ('es', 'stronger', 'incluso|si no|pero no'),
    ('es', 'weaker', 'al menos'),
    ('es', 'degree', 'muy|bastante|demasiado|relativamente|menos'),
    ('es', 'announcement', 'este orden|siguiente orden|orden de|ascendente|descendente'),
    ('es', 'between', 'entre'),
    ('es', 'range', 'a|hasta')
) as listed (language, role, cues);

-- The user's own cues. Loads keep them, as they keep everything outside `_osql`.
create schema if not exists osql_user;

create table if not exists osql_user.order_cues (
    cue varchar not null,
    role varchar not null check (
        role in (
            'separator', 'conjunction', 'filler', 'forward', 'backward', 'stronger', 'weaker',
            'degree', 'between', 'range', 'bc', 'chain', 'announcement', 'ladder', 'set'
        )
    ),
    language varchar
);

-- Macros read the user's table through this view, which finds it whatever the search path.
create view _osql.all_order_cues as
select
    _cue.cue,
    _cue.role,
    _cue.language,
    _cue.built_in,
    _cue.language is null or _cue.language = (_meta.settings ->> 'language') as active
from (
    select
        cue,
        role,
        language,
        true as built_in
    from _osql.order_cues
    union all
    select
        cue,
        role,
        language,
        false as built_in
    from osql_user.order_cues
) as _cue
cross join _osql.meta as _meta;
