-- The columns of `formulas` that are measures, in their order there. Python reads this list too.
create or replace macro _osql.inclusion_measures() as [
    'lin', 'weedsprec', 'balprec', 'ap', 'balap', 'apinc', 'balapinc', 'cosine', 'clarkede', 'invcl'
];
