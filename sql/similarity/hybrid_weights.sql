-- The weight of each of `signals`, by name, in the two routes of `hybrid`.
--
-- benchmarks/fit_hybrid.py prints these rows.
create or replace macro _osql.hybrid_weights() as table (
    select
        signal,
        kind::double as kind,
        likeness::double as likeness
    from (
        values
        ('constant', -5.49, -2.03),
        ('pattern matches', 0.07, 0),
        ('smoothed pattern share', 0.57, 0),
        ('u like v''s hyponyms', 1.6, 0),
        ('u''s hypernyms like v''s hyponyms', 2.36, 0),
        ('u like v''s hypernyms', -0.97, 0),
        ('u as a hyponym', -0.17, 0),
        ('v as a hyponym', -0.52, -0.28),
        ('v as a hypernym', 0.36, 0),
        ('apinc', -0.04, 1.35),
        ('cosine', 0.51, 1.42),
        ('u like v', 0, 1.93),
        ('u like v, squared', -1.53, 0),
        ('same word family', 0, 4.45),
        ('count of v', 0, -0.13),
        ('v is a noun', 1.18, 0),
        ('v is a verb', -0.69, 5.27),
        ('u is a verb', 0, 1.88)
    ) as _listed (signal, kind, likeness)
);
