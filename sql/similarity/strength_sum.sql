-- Adds the strengths of matches in whole thousandths, so that their order changes no digit.
create or replace macro _osql.strength_sum(match_strength) as (
    sum((match_strength * 1000)::bigint) / 1000
);
