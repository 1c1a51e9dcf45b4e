-- The weight of each of `signals` in the two routes of `hybrid`, from benchmarks/fit_hybrid.py.
create or replace macro _osql.hybrid_weights() as table (
    select
        place,
        signal,
        kind::double as kind,
        likeness::double as likeness
    from (
        values
        (1, 'constant', -5.49, -2.03),
        (2, 'pattern matches', 0.07, 0),
        (3, 'smoothed pattern share', 0.57, 0),
        (4, 'u like v''s hyponyms', 1.6, 0),
        (5, 'u''s hypernyms like v''s hyponyms', 2.36, 0),
        (6, 'u like v''s hypernyms', -0.97, 0),
        (7, 'u as a hyponym', -0.17, 0),
        (8, 'v as a hyponym', -0.52, -0.28),
        (9, 'v as a hypernym', 0.36, 0),
        (10, 'apinc', -0.04, 1.35),
        (11, 'cosine', 0.51, 1.42),
        (12, 'u like v', 0, 1.93),
        (13, 'u like v, squared', -1.53, 0),
        (14, 'same word family', 0, 4.45),
        (15, 'count of v', 0, -0.13),
        (16, 'v is a noun', 1.18, 0),
        (17, 'v is a verb', -0.69, 5.27),
        (18, 'u is a verb', 0, 1.88)
    ) as _listed (place, signal, kind, likeness)
);
