-- The closed classes of words by which labels are read. They name no sequence and no pair.
-- docs/labels.md explains the roles and their values.
create table _osql.label_words (word varchar, role varchar, value double, language varchar);

insert into _osql.label_words
with listed (role, value, words) as (
    values
    ('number', 0, 'zero|zeroth'), ('number', 1, 'one|first|once|single'),
    ('number', 2, 'two|second|twice|double|couple|couple of'), ('number', 0.5, 'half'),
    ('number', 3, 'three|third|thrice|triple'), ('number', 4, 'four|fourth|quadruple'),
    ('number', 5, 'five|fifth'), ('number', 6, 'six|sixth'), ('number', 7, 'seven|seventh'),
    ('number', 8, 'eight|eighth'), ('number', 9, 'nine|ninth'), ('number', 10, 'ten|tenth|tens'),
    ('number', 11, 'eleven|eleventh'), ('number', 12, 'twelve|twelfth|dozen|dozens'),
    ('number', 13, 'thirteen|thirteenth|teens'), ('number', 14, 'fourteen|fourteenth'),
    ('number', 15, 'fifteen|fifteenth'), ('number', 16, 'sixteen|sixteenth'),
    ('number', 17, 'seventeen|seventeenth'), ('number', 18, 'eighteen|eighteenth'),
    ('number', 19, 'nineteen|nineteenth'), ('number', 20, 'twenty|twentieth|twenties|scores of'),
    ('number', 30, 'thirty|thirtieth|thirties'), ('number', 40, 'forty|fortieth|forties'),
    ('number', 50, 'fifty|fiftieth|fifties'), ('number', 60, 'sixty|sixtieth|sixties'),
    ('number', 70, 'seventy|seventieth|seventies'), ('number', 80, 'eighty|eightieth|eighties'),
    ('number', 90, 'ninety|ninetieth|nineties'),

    ('multiplier', 1e2, 'hundred|hundreds'), ('multiplier', 1e3, 'thousand|thousands|k'),
    ('multiplier', 1e5, 'lakh|lakhs'), ('multiplier', 1e6, 'million|millions|mn|mil|mln'),
    ('multiplier', 1e7, 'crore|crores'), ('multiplier', 1e9, 'billion|billions|bn'),
    ('multiplier', 1e12, 'trillion|trillions'),

    ('time', 1e-9, 'nanosecond|ns'),
    ('time', 1e-6, 'microsecond'),
    ('time', 1e-3, 'millisecond|ms'),
    ('time', 1, 'seconds|sec|s'), ('time', 60, 'minute|min'), ('time', 3600, 'hour|hr|h'),
    ('time', 43200, 'today'),
    ('time', 86400, 'day|night|d'), ('time', 604800, 'week|wk|w'), ('time', 1209600, 'fortnight'),
    ('time', 2629800, 'month|mo|mth'), ('time', 31557600, 'year|yr|y|annum'),
    ('time', 315576000, 'decade'), ('time', 3155760000, 'century|centuries'),
    ('time', 31557600000, 'millennium|millennia'),
    ('length', 1e-3, 'millimetre|millimeter|mm'), ('length', 1e-2, 'centimetre|centimeter|cm'),
    ('length', 1, 'metre|meter|m'), ('length', 1e3, 'kilometre|kilometer|km'),
    ('length', 0.0254, 'inch|inches|in|"'), ('length', 0.3048, 'foot|feet|ft|'''),
    ('length', 0.9144, 'yard|yd'), ('length', 1609.344, 'mile|mi'),
    ('mass', 1e-6, 'microgram|mcg|μg'), ('mass', 1e-3, 'milligram|mg'), ('mass', 1, 'gram|g'),
    ('mass', 1e3, 'kilogram|kilo|kg'), ('mass', 1e6, 'tonne|ton'), ('mass', 28.35, 'ounce|oz'),
    ('mass', 453.6, 'pound|lb'),
    ('volume', 1e-3, 'millilitre|milliliter|ml|cc'), ('volume', 1e-2, 'centilitre|cl'),
    ('volume', 1, 'litre|liter|l'), ('volume', 0.473, 'pint'), ('volume', 0.946, 'quart'),
    ('volume', 3.785, 'gallon|gal'),
    ('data', 1, 'byte|b'), ('data', 1e3, 'kilobyte|kb|kib'), ('data', 1e6, 'megabyte|mb|mib'),
    ('data', 1e9, 'gigabyte|gb|gib'), ('data', 1e12, 'terabyte|tb|tib'),
    ('data', 1e15, 'petabyte|pb'),

    -- The seconds from one time to the next.
    ('rate', 3600, 'hourly'), ('rate', 86400, 'daily|everyday|nightly'), ('rate', 604800, 'weekly'),
    ('rate', 1209600, 'fortnightly|biweekly'), ('rate', 2629800, 'monthly'),
    ('rate', 7889400, 'quarterly'), ('rate', 15778800, 'semiannually|semi annually|biannually'),
    ('rate', 31557600, 'yearly|annually|annual'),
    ('per', 1, '/|per|a|an|each|every'), ('per', 2, 'every other'),

    (
        'bound',
        -1,
        '<|<=|under|below|less than|less then|fewer than|lt|le|up to|upto|at most|before'
    ),
    ('bound', -1, 'no more than|not more than|or less|or fewer|or under|and under|or below'),
    ('bound', -1, 'and below|or younger|and younger|younger than|or earlier|within|pre'),
    ('bound', 1, '>|>=|+|over|above|more than|more then|greater than|gt|ge|at least|after|plus'),
    (
        'bound',
        1,
        'or more|or over|and over|or above|and above|and up|or older|and older|or greater'
    ),
    ('bound', 1, 'or higher|older than|or later|or longer|longer than|no less than|post'),
    ('sign', -1, 'minus|bc|bce'),

    -- What the word does to the size of its head: very good, not very good.
    ('degree', -2, 'not at all|not in the least|not remotely'), ('degree', -1, 'not|non'),
    ('degree', -0.7, 'hardly|barely|scarcely'), ('degree', -0.6, 'less'),
    ('degree', -0.5, 'not very|not so|not too|not that|not much|not really|not particularly'),
    ('degree', -0.3, 'not quite|not entirely|not completely'),
    ('degree', 0.2, 'marginally|minimally|lean|leans|leaning|tilt|near|borderline'),
    ('degree', 0.3, 'slightly|a little|a bit|a little bit|mildly|weakly|lightly'),
    ('degree', 0.4, 'not strong|not strongly'),
    ('degree', 0.5, 'somewhat|partly|partially|semi|tend to|kind of|sort of'),
    ('degree', 0.6, 'moderately|reasonably'), ('degree', 0.7, 'fairly|rather|relatively|pretty'),
    ('degree', 0.75, 'quite|generally'), ('degree', 0.8, 'largely|mainly'),
    ('degree', 0.9, 'almost|nearly'), ('degree', 1.1, 'quite a bit'), ('degree', 1.2, 'more'),
    ('degree', 1.6, 'a lot|a great deal'),
    ('degree', 1.4, 'much|far|well|considerably|significantly|substantially'),
    ('degree', 1.5, 'very|v|really|strongly|highly|severely|seriously|heavily|deeply|greatly'),
    ('degree', 1.5, 'extra|x|too|definitely|solid|solidly|firmly'),
    ('degree', 1.7, 'very much|super'),
    ('degree', 2, 'extremely|exceptionally|ultra|profoundly|critically|xx'),
    ('degree', 2.2, 'completely|totally|entirely|absolutely|fully|perfectly|xxx'),
    ('degree', 2.3, 'xxxx'), ('degree', 2.4, 'xxxxx'), ('degree', 2.5, 'xxxxxx'),

    -- Where the word stands, from -3 for nothing to 3 for everything.
    -- How often, how much and how likely:
    ('level', -3, 'none|no|never|nothing|nil|nobody|no one|absent|impossible|without'),
    ('level', -1.8, 'hardly ever|hardly any|next to none|fraction|fractions|trace'),
    ('level', -1.5, 'rarely|rare|seldom|infrequently|minimal|negligible'),
    ('level', -1, 'few|little|fewer|slight|mild|limited|improbable|doubt|doubtful'),
    ('level', -0.7, 'occasionally|occasional|once in a while|now and then|a few'),
    ('level', -0.2, 'sometimes|some|partial|possibly|possible|maybe|perhaps'),
    ('level', 0.3, 'several'), ('level', 0.8, 'regularly|a fair amount'),
    ('level', 1, 'often|frequently|frequent|common|many|yes|probable|probably|likely'),
    ('level', 1.3, 'lots|plenty|substantial|considerable'),
    ('level', 1.6, 'usually|mostly|most|severe'),
    ('level', 2.2, 'extreme|profound|critical'),
    ('level', 3, 'always|all|constantly|everyone|everything|complete|full|total|certain|certainly'),
    -- Midpoints:
    (
        'level',
        0,
        'medium|med|middle|mid|moderate|mod|average|avg|neutral|intermediate|neither|normal|same'
    ),
    ('level', 0, 'even|equal|fair|ok|okay|so so|mixed|undecided|indifferent|unchanged|no change'),
    (
        'level',
        0,
        'about right|just right|centre|center|median|half the time|tossup|toss up|on time'
    ),
    -- The poles of basic opposites, and their comparatives:
    ('level', -1, 'low|lo|bad|poor|small|short|weak|light|slow|cold|easy|young|early|minor|junior'),
    ('level', -1, 'negative|thin|narrow|shallow|soft|cheap|quiet|sad|sparse|dry|simple|basic'),
    ('level', -1, 'beginner|novice|below|under|bottom|down|lose|loss|fail|false|oppose|decrease'),
    (
        'level',
        -1,
        'decreased|inferior|less than|smaller|lower|shorter|weaker|slower|younger|lesser'
    ),
    ('level', 1, 'high|hi|good|rich|large|big|tall|long|strong|heavy|fast|hot|hard|difficult|old'),
    (
        'level',
        1,
        'late|major|senior|positive|thick|wide|deep|expensive|loud|happy|dense|wet|complex'
    ),
    ('level', 1, 'advanced|above|over|top|up|win|gain|pass|true|support|favor|favour|increase'),
    (
        'level',
        1,
        'increased|more than|larger|bigger|higher|upper|longer|stronger|faster|older|greater'
    ),
    ('level', -1.3, 'worse'), ('level', 1.3, 'better'),
    ('level', -2, 'terrible|awful|tiny|lowest|smallest|worst|least|minimum'),
    ('level', 2, 'excellent|huge|expert|highest|largest|best|maximum'),
    -- Poles that lie on either side of zero, so that "no effect" is between them.
    ('direction', -1, 'negative|worse|decrease|decreased|loss|down|early|oppose|decline|declined'),
    ('direction', 1, 'positive|better|increase|increased|gain|profit|up|late|support|growth'),
    -- Alone, among others of their kind, these abbreviate a pole or a midpoint.
    ('initial', -1, 's'), ('initial', 0, 'm'), ('initial', 1, 'h|l'),

    -- The starts of words that count, scale or grade what follows: tripod, kilowatt, subtotal.
    ('counting prefix', 1, 'mon|uni'), ('counting prefix', 2, 'bi|di|duo'),
    ('counting prefix', 3, 'tri'), ('counting prefix', 4, 'tetr|quadr'),
    ('counting prefix', 5, 'pent|quint'), ('counting prefix', 6, 'hex|sext'),
    ('counting prefix', 7, 'hept|sept'), ('counting prefix', 8, 'oct'),
    ('counting prefix', 10, 'deca'), ('counting prefix', 12, 'dodeca'),
    ('counting prefix', 50, 'oligo'), ('counting prefix', 100, 'poly|multi'),
    ('scaling prefix', -15, 'femto'), ('scaling prefix', -12, 'pico'),
    ('scaling prefix', -9, 'nano'), ('scaling prefix', -6, 'micro'),
    ('scaling prefix', -3, 'milli|mini'), ('scaling prefix', -2, 'centi'),
    ('scaling prefix', -1, 'deci|sub|hypo|infra|pre'), ('scaling prefix', -0.5, 'semi'),
    ('scaling prefix', 0, 'meso|mid|iso|normo|peri'),
    ('scaling prefix', 1, 'super|supra|macro|post'), ('scaling prefix', 2, 'hecto|hyper|ultra'),
    ('scaling prefix', 3, 'kilo'), ('scaling prefix', 6, 'mega'), ('scaling prefix', 9, 'giga'),
    ('scaling prefix', 12, 'tera'), ('scaling prefix', 15, 'peta'),
    ('negating prefix', -1, 'un|in|im|il|ir|dis|non'),
    ('filler', 0, 'about|around|approximately|approx|roughly|the|of|is|are|it|i|am|we|than|times'),
    ('filler', 0, 'time|to|and|or|between|from|at|st|nd|rd|th|only|just|exactly|usd|eur|gbp'),
    ('filler', 0, 'ago|the last|the past|by'),

    (
        'non-answer',
        0,
        'blank|don''t know|dont know|do not know|dk|not known|unknown|not sure|unsure'
    ),
    (
        'non-answer',
        0,
        'can''t say|cannot say|can''t choose|can''t remember|don''t remember|no opinion'
    ),
    (
        'non-answer',
        0,
        'refused|refuse|refusal|declined to|decline to|prefer not|rather not|skipped'
    ),
    (
        'non-answer',
        0,
        'no answer|not answer|not answered|unanswered|no response|non response|no data'
    ),
    ('non-answer', 0, 'not stated|not reported|not specified|unspecified|not recorded|undisclosed'),
    (
        'non-answer',
        0,
        'not applicable|inapplicable|does not apply|n / a|not relevant|not available'
    ),
    (
        'non-answer',
        0,
        'not asked|not rated|unrated|missing|other|others|none of these|none of the above'
    )
)

select
    unnest(string_split(words, '|')) as word,
    role,
    value,
    'en' as language
from listed;

-- The user's own. Loads keep them, and one of these hides a built-in word of the same spelling.
create schema if not exists osql_user;

create table if not exists osql_user.label_words (
    word varchar not null,
    role varchar not null check (
        role in (
            'number', 'multiplier', 'time', 'length', 'mass', 'volume', 'data', 'rate', 'per',
            'bound', 'sign', 'degree', 'level', 'direction', 'initial', 'counting prefix',
            'scaling prefix', 'negating prefix', 'filler', 'non-answer', 'ignored'
        )
    ),
    value double not null default 0
);

-- Labels are often English whatever the corpus is, so the built-in words always apply.
create view _osql.all_label_words as
select
    lower(word) as word,
    role,
    value,
    false as built_in
from osql_user.label_words
union all
select
    word,
    role,
    value,
    true as built_in
from _osql.label_words
where word not in (select lower(own.word) from osql_user.label_words as own);
