-- The weight of each of `signals` in the two routes of `hybrid`, from benchmarks/fit_hybrid.py.
create or replace macro _osql.hybrid_weights() as table (
    select
        place,
        signal,
        kind::double as kind,
        likeness::double as likeness
    from (
        values
        (1, 'constant', -6.51, -5.71),
        (2, 'pattern matches', 0.13, 0),
        (3, 'smoothed pattern share', 0.56, 0),
        (4, 'u like v''s hyponyms', 1.66, 0),
        (5, 'u''s hypernyms like v''s hyponyms', 2.22, 0),
        (6, 'u like v''s hypernyms', -0.91, 0),
        (7, 'u as a hyponym', -0.17, 0),
        (8, 'v as a hyponym', -0.51, -0.6),
        (9, 'v as a hypernym', 0.36, 0),
        (10, 'apinc', -0.04, 1.47),
        (11, 'cosine', 0.46, 1.32),
        (12, 'u like v', 0, 1.6),
        (13, 'u like v, squared', -1.47, 0),
        (14, 'same word family', 0, 5.05),
        (15, 'count of v', 0, 0.08),
        (16, 'v is a noun', 0.94, 0),
        (17, 'v is a verb', -0.74, 4.68),
        (18, 'u is a verb', 0, 1.87)
    ) as _listed (place, signal, kind, likeness)
);
