-- Greek capitals carry no accents. `strip_accents` would damage words of other scripts.
create or replace macro _osql.fold(cased_text) as case
    when regexp_matches(lower(cased_text), '[ΐ-ώἀ-ᾷῂ-ῇῐ-ῗῠ-ῧῲ-ῷ]')
        then replace(strip_accents(lower(cased_text)), 'ς', 'σ')
    else lower(cased_text)
end;
