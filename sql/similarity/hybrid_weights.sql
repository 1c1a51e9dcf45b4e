-- The weight of each of `signals` in the two routes of `hybrid`, from benchmarks/fit_hybrid.py.
create or replace macro _osql.hybrid_weights() as table (
    select
        place,
        signal,
        kind::double as kind,
        likeness::double as likeness
    from (
        values
        (1, 'constant', -6.29, -5.22),
        (2, 'pattern matches', 0.47, 0),
        (3, 'smoothed pattern share', 0.76, 0),
        (4, 'u like v''s hyponyms', 2.66, 0),
        (5, 'u''s hypernyms like v''s hyponyms', 3.17, 0),
        (6, 'u like v''s hypernyms', -1.31, 0),
        (7, 'u as a hyponym', -0.25, 0),
        (8, 'v as a hyponym', -0.72, -0.83),
        (9, 'v as a hypernym', 0.5, 0),
        (10, 'apinc', -0.05, 0.95),
        (11, 'cosine', 0.66, 1.26),
        (12, 'lin', 0, 0),
        (13, 'u like v', 0, 2.56),
        (14, 'u like v, squared', -2.26, 0),
        (15, 'same word family', 0, 3.21),
        (16, 'count of u', 0, 0),
        (17, 'count of v', 0, -0.25),
        (18, 'v is a noun', 2.06, 0),
        (19, 'v is a verb', -2.86, 5.5)
    ) as _listed (place, signal, kind, likeness)
);
