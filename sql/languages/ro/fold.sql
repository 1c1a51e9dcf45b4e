-- Older fonts and keyboards put a cedilla under s and t, in place of the comma.
create or replace macro _osql.fold(cased_text) as translate(lower(cased_text), 'ςşţ', 'σșț');
