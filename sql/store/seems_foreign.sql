-- Function words are about 40% of English prose, and under 10% of other languages.
select
    sum(words.count) >= 2000
    and coalesce(sum(words.count) filter (listed.word is not null), 0) < 0.12 * sum(words.count)
        as seems_foreign
from _osql.words as words
left join _osql.function_words as listed on words.word = listed.word;
