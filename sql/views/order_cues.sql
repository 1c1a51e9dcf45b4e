-- The cue words that the order method `runs` reads between terms; `active` if they apply here.
--
-- Add your own with: insert into osql_user.order_cues (cue, role) values ('thereafter', 'forward');
create or replace view order_cues as
select
    cue,
    role,
    language,
    built_in,
    active
from _osql.all_order_cues;
