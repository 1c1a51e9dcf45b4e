-- Text without its typography: what PDFs, word processors and web pages add, read as typed.
--
-- Drops invisible characters, composes accents, opens ligatures, and straightens quotes, hyphens
-- and full-width forms. Joiners and variation selectors go too, so they never part two spellings.
create or replace macro _osql.plain_text(raw_text) as case  -- noqa: disable=LT01
    when strlen(raw_text) = length(raw_text) then raw_text
    else translate(
        nfc_normalize(
            -- nfc_normalize would drop all that follows a NUL.
            replace(raw_text, chr(0), ' ')
            .regexp_replace('[\p{Cf}\x{034f}\x{fe00}-\x{fe0f}]', '', 'g')
        ).replace('ﬀ', 'ff').replace('ﬁ', 'fi').replace('ﬂ', 'fl').replace('ﬃ', 'ffi')
        .replace('ﬄ', 'ffl').replace('ﬅ', 'st').replace('ﬆ', 'st').replace('ĳ', 'ij')
        .replace('Ĳ', 'IJ').replace('…', '...'),
        '‘’‚ʼ´“”„‐‑‒–−' || chr(1470) || 'µ'
        || array_to_string([chr(_code::integer) for _code in range(65281, 65375)], ''),
        repeat('''', 5) || '"""------μ'
        || array_to_string([chr(_code::integer) for _code in range(33, 127)], '')
    )
end;
