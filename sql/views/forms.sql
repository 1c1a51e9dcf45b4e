-- The spellings found for each term. The similarity macros accept any of them.
create or replace view forms as
select
    _form.form,
    _term.term,
    _form.count
from _osql.forms as _form
inner join _osql.terms as _term on _form.term_id = _term.term_id;
