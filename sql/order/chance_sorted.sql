-- The chance that a list was sorted alphabetically, from how many of its steps rise and fall.
--
-- One list in four is, and such a list rises at 15 steps in 16, as collations differ.
create or replace macro _osql.chance_sorted(n_rises, n_falls) as _osql.chance(
    ln(1 / 3) + n_rises * ln(15 / 8) + n_falls * ln(1 / 8)
);
