-- A label with the words parted that an identifier joins: very_good, VeryGood, very.good.
create or replace macro _osql.spaced(label_text) as trim(  -- noqa: disable=LT01
    label_text.regexp_replace('(\p{Ll})(\p{Lu}\p{Ll})', '\1 \2', 'g')
    .regexp_replace('(\pL\pL)\.(\pL)', '\1 \2', 'g').replace('_', ' ')
);
