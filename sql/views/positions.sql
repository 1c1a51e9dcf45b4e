-- Every token, with its document and its position from 0. `document` joins to `documents`.
create or replace view positions as
select
    _word.word as term,
    _document.id,
    _position.position,
    _position.doc_id as document
from _osql.positions as _position
inner join _osql.words as _word on _position.word_id = _word.word_id
inner join _osql.documents as _document on _position.doc_id = _document.doc_id;
