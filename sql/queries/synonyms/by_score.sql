-- The `candidates` that reach $min_score. A rule is one-way, so the reverse must not be stronger.
select
    seed_id,
    term_id,
    score,
    'score' as basis,
    false as is_synonym,
    score as worth
from candidates
where score >= $min_score and score >= back_score and not is_opposite;
