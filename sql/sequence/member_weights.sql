-- The weight of each signal in finding members. benchmarks/fit_members.py writes this file.
create or replace macro _osql.member_weights() as table (
    select
        _model,
        _signal,
        _weight::double as _weight
    from (
        values
        ('member', 'base', -2.748),
        ('member', 'in the model', 0.695),
        ('member', 'extends the model', 0.677),
        ('member', 'beside the model', 0.418),
        ('member', 'continues the model', 1.351),
        ('member', 'share', -1.012),
        ('member', 'share of long lists', -0.649),
        ('member', 'share among kin', 0.629),
        ('member', 'closest kin', -0.32),
        ('member', 'support', 1.03),
        ('member', 'support of rivals', -0.513),
        ('member', 'seeds held', 2.856),
        ('member', 'common seeds', -0.054),
        ('member', 'in a structure', 0.874),
        ('member', 'doubtful bounds', -0.475),
        ('member', 'other case', -1.538),
        ('member', 'other length', -1.162),
        ('member', 'like spelling', 1.48),
        ('member', 'distance', -0.466),
        ('member', 'long lists only', -0.659),
        ('member', 'likeness', 0.985),
        ('member', 'likeness known', -0.31)
    ) as _listed (_model, _signal, _weight)
);
