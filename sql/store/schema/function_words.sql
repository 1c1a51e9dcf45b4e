-- Words that hold a sentence together. They are terms like any other, but no part of a
-- multiword term, except for a particle after a verb (round up).
create table _osql.function_words (language varchar, word varchar, is_particle boolean);

insert into _osql.function_words
select
    'en' as language,
    word,
    word in ('up', 'down', 'out', 'off', 'away', 'back') as is_particle
from
    unnest(string_split(
        'a an the this that these those some any no each every all both either neither another '
        || 'other such many much more most few less several own same i me my we us our you your '
        || 'he him his she her it its they them their who whom whose which what when where why '
        || 'how there here myself yourself himself herself itself ourselves themselves be am is '
        || 'are was were been being have has had having do does did can cannot could may might '
        || 'must shall should will would not and or but nor so yet if because although though '
        || 'while whether than as then also too very just only even about above across after '
        || 'against along among around at before behind below beside between beyond by despite '
        || 'during except for from in inside into like near of on onto outside over per since '
        || 'through throughout to toward towards under until upon via with within without up '
        || 'down out off away back however often never always already still now again etc',
        ' '
    )) as listed (word);
