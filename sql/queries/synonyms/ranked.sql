-- The rows of `chosen` with their terms: each seed's synonyms, then its worthiest terms.
select
    chosen.seed_id,
    chosen.term_id,
    terms.term,
    chosen.score,
    chosen.basis,
    chosen.is_synonym
from chosen
inner join _osql.terms as terms on chosen.term_id = terms.term_id
order by chosen.seed_id asc, chosen.is_synonym desc, chosen.worth desc, terms.term asc;
