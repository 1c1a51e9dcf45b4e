-- The weight of each of the `listing_signals`. They were set by reading what they bring to the top
-- of eight manuals, so the score ranks listings, and is no calibrated chance.
create or replace macro _osql.listing_weights() as table (
    select
        _signal,
        _weight::double as _weight
    from (
        values
        ('base', -3),
        ('numbered', 1.8),
        ('chain', 2),
        ('in prose', -0.5),
        ('later column or row', -2),
        ('beside numbers in order', 2),
        ('in code or a cell', -2.5),
        ('announced', 2),
        ('after a word for ranks', 1.5),
        ('after a word for sets', -1.5),
        ('steps start with verbs', 1.5),
        ('steps are clauses', -0.5),
        ('words of sequence', 1),
        ('before and after', 2),
        ('graded', 3),
        ('support', 0.4),
        ('listed in other ways', 0.5),
        ('listed against', -3),
        ('no index or menu', 1.5),
        ('cut short', -1),
        ('long names', -0.5),
        ('no words', -3),
        ('signs', -2),
        ('length', 0.6),
        ('very long', -1)
    ) as _listed (_signal, _weight)
);
