-- I pairs with ı, and İ with i. Programs that do not know this leave a second dot on the i.
create or replace macro _osql.lower_case(cased_text) as replace(
    lower(replace(cased_text, 'I', 'ı')), 'i' || chr(775), 'i'
);
