-- The `candidates` that the corpus bears out, as kinds of their seed or as its nearest words.
--
-- `score` estimates the chance that WordNet lists the term under the seed or beside it.
-- docs/expansion-methods.md explains both routes, and where their numbers came from.
with limits as (
    select
        0.35 as least_chance,
        0.25 as possible_chance,
        2 as fewest_matches,
        1000000 as small_corpus,  -- in tokens
        0.05 as class_share,  -- of a seed's uses, those in a pattern's broad slot
        0.7 as peer_resemblance,
        0.2 as verb_share,  -- from here on, a seed is much used as a verb
        0.8 as near_resemblance,
        500 as fewest_uses,  -- in fewer, a pair of opposites may never have been set side by side
        0.1 as most_listed,  -- of a pair's meetings
        4 as most_tried,  -- for each seed: each costs a pass over the vectors
        4 as balance,  -- evidence counts as two-way while neither side has this many times more
        0.5 as nearest_chance
),

profiled as materialized (
    select
        candidates.*,
        own.own as vector,
        terms.count,
        least(terms.count, seeds.count) as n_uses,
        _osql.resemblance(own.own, seed.own) as resemblance,
        seed.family_id = seed.term_id and seed.verb_share >= limits.verb_share as is_verb,
        least(own.verb_share, seed.verb_share) > greatest(own.noun_share, seed.noun_share)
            as are_verbs,
        max(candidates.score) filter (where not candidates.is_opposite)
            over (partition by candidates.seed_id) as best_score,
        candidates.lin = max(candidates.lin) over (partition by candidates.seed_id) as is_nearest,
        -- Of the terms that are neither its opposite nor broader, the most like the seed.
        candidates.lin = max(candidates.lin) filter (
            where not candidates.is_opposite
            and candidates.back_score <= limits.balance * candidates.score
        ) over (partition by candidates.seed_id) as is_nearest_equal
    from candidates
    cross join limits
    inner join _osql.terms as terms on candidates.term_id = terms.term_id
    inner join _osql.terms as seeds on candidates.seed_id = seeds.term_id
    inner join _osql.profiles as own on candidates.term_id = own.term_id
    inner join _osql.profiles as seed on candidates.seed_id = seed.term_id
    -- A word's family is a stemmer's business, and allowance is no way to allow.
    where
        own.family_id <> seed.family_id
        -- In a small corpus, stray matches outnumber true ones, unless the seed is plainly a class.
        and (
            (select sum(docs.n_tokens) from _osql.documents as docs) >= limits.small_corpus
            or seed.as_broad >= limits.class_share * seeds.count
        )
),

-- The matches of terms much like a term speak for it too: couch and desk for sofa.
peers as (
    select
        own.seed_id,
        own.term_id,
        sum(peer.n_matches) as n_matches,
        _osql.strength_sum(peer.strength) as strength
    from profiled as own
    inner join profiled as peer on own.seed_id = peer.seed_id and own.term_id <> peer.term_id
    cross join limits
    where
        peer.n_matches > 0
        and _osql.resemblance(own.vector, peer.vector) >= limits.peer_resemblance
    group by own.seed_id, own.term_id
),

kinds as (
    select
        profiled.seed_id,
        profiled.term_id,
        1 / (1 + exp(-(
            -2.18
            + 0.31 * ln(profiled.score + 0.0001)
            + 0.47 * least(0, ln((profiled.score + 0.0001) / profiled.best_score))
            - 0.32 * ln(profiled.back_score + 0.001)
            + 0.40 * ln(1 + profiled.strength)
            + 0.14 * ln(1 + coalesce(peers.strength, 0))
            + 1.35 * profiled.resemblance
        ))) as chance
    from profiled
    cross join limits
    left join peers using (seed_id, term_id)
    where
        not profiled.is_opposite
        and profiled.score > 0
        and profiled.score >= profiled.back_score
        -- Patterns misread a verb more often, so they must name the term itself.
        and profiled.n_matches + if(profiled.is_verb, 0, coalesce(peers.n_matches, 0))
        >= limits.fewest_matches
),

alike as (
    select
        profiled.*,
        row_number() over (
            partition by profiled.seed_id order by profiled.lin desc, profiled.term_id asc
        ) as place
    from profiled
    cross join limits
    where
        not profiled.is_opposite
        and profiled.n_uses >= limits.fewest_uses
        and profiled.resemblance >= limits.near_resemblance
        and profiled.n_listed <= limits.most_listed * profiled.n_meetings
        and profiled.back_score <= limits.balance * profiled.score
),

-- A noun's neighbours are mostly its siblings and parts, so patterns must run both ways as well.
tried as materialized (
    select
        alike.seed_id,
        alike.term_id,
        alike.is_nearest_equal and if(
            alike.are_verbs,
            limits.balance * alike.back_score >= alike.score,
            alike.n_back_matches
            >= greatest(limits.fewest_matches, alike.n_matches / limits.balance)
        ) as is_synonym
    from alike
    cross join limits
    where
        is_synonym
        or (
            alike.are_verbs and alike.score >= alike.back_score and alike.place <= limits.most_tried
        )
),

tried_terms as materialized (
    select term_id as seed_id from tried
),

-- No word of the corpus is used more like the term than the seed is.
nearest as (
    select tried.*
    from tried
    inner join _osql.table_expansions('tried_terms', 'lin', 1, false) as neighbours
        on tried.term_id = neighbours.seed_id and tried.seed_id = neighbours.term_id
),

judged as (
    select
        profiled.seed_id,
        profiled.term_id,
        profiled.count,
        greatest(
            kinds.chance,
            case
                when
                    nearest.term_id is not null
                    -- Two weak signs agree: it may be a kind, and it is the seed's nearest word.
                    or (
                        kinds.chance >= limits.possible_chance
                        and profiled.is_nearest
                        and profiled.n_uses >= limits.fewest_uses
                    )
                    then limits.nearest_chance
            end
        ) as chance,
        if(nearest.term_id is not null and profiled.are_verbs, 'contexts', 'patterns') as basis,
        coalesce(nearest.is_synonym, false) as is_synonym
    from profiled
    cross join limits
    left join kinds using (seed_id, term_id)
    left join nearest using (seed_id, term_id)
)

select
    judged.seed_id,
    judged.term_id,
    judged.chance as score,
    judged.basis,
    judged.is_synonym,
    -- Of two true kinds, the commoner finds more documents.
    judged.chance * ln(1 + judged.count) as worth
from judged
cross join limits
where judged.chance >= limits.least_chance;
