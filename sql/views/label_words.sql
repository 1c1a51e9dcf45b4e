-- The words by which the order method `runs` reads labels such as "very unlikely" or "2-3/week".
--
-- Add your own with: insert into osql_user.label_words values ('sehr', 'degree', 1.5);
create or replace view label_words as
select
    word,
    role,
    value,
    built_in
from _osql.all_label_words;
