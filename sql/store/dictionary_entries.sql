-- The one of the dictionary's `entries` that each word of `vocabulary` stands for. Of several that
-- fold alike, it is one that differs only in case, and then one in lower case.
select
    vocabulary.word_id,
    arg_min(
        entries.entry,
        (
            _osql.lower_case(entries.entry) <> vocabulary.word,
            _osql.lower_case(entries.entry) <> entries.entry,
            upper(entries.entry) = entries.entry,
            entries.entry
        )
    ) as entry
from entries
inner join vocabulary on _osql.fold(replace(entries.entry, $non_joiner, '')) = vocabulary.word
group by vocabulary.word_id;
