-- The marks of long and short vowels are optional.
create or replace macro _osql.fold(cased_text) as translate(
    lower(cased_text), 'ςāēīōūȳăĕĭŏŭ', 'σaeiouyaeiou'
);
