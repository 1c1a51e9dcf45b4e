-- Every signal of the method `runs`, as cells that an order can earn. One branch is one signal.
--
-- `_terms` numbers the terms from 1, and `term_keys` has their `lookup_key`s. By its `_scope`, a
-- cell's `_value` is earned
--   before  if the first of `_terms` is anywhere before the second
--   beside  if it is just before it
--   whole   times `run_fit`, by how many pairs of `_terms` the order has the other way round
--   tally   never: it is a count for results to show
-- `order_weights` names the signals that each model weighs. A missing cell is worth 0.
create or replace macro _osql.order_cells(query_terms, term_keys, within) as table (
    with _all_mentions as materialized (select * from _osql.mentions(query_terms, within)),

    _all_runs as materialized (select * from _osql.run_counts('_all_mentions')),

    _all_terms as materialized (select * from _osql.mention_counts('_all_mentions', term_keys)),

    _query as materialized (
        select distinct
            _n_terms,
            _capitals,
            _may_be_names
        from _all_terms
    ),

    _name_mentions as not materialized (
        select * from _all_mentions
        where (select _may_be_names from _query)
    ),

    _word_mentions as not materialized (
        select * from _all_mentions
        where not (select _may_be_names from _query)
    ),

    _traits as materialized (select * from _osql.term_traits('_word_mentions', '_all_terms')),

    _met as materialized (
        select
            *,
            [_a, _b] as _terms,
            _just_before + _just_after as _beside,
            0.5 as _prior  -- half a run each way, so that no odds are infinite
        from _osql.meetings('_all_runs')
        cross join _query
    ),

    _cues as (
        select
            _a,
            _b,
            sum(_before + _after) as _cued
        from _met
        where _kind in ('sequence', 'intensity', 'range', 'between')
        group by _a, _b
    ),

    _pairs as materialized (
        select
            [_a._term, _b._term] as _terms,
            _a._n_terms,
            _a._capitals,
            _a._gradable,
            tanh((_a._mildness - _b._mildness) / 2) as _milder,
            tanh((_a._commonness - _b._commonness) / 2) as _commoner,
            _a._commonness + _b._commonness as _commonness,
            contains(_a._key, _b._key) or contains(_b._key, _a._key) as _nested,
            coalesce(_lists._before + _lists._after, 0) as _in_lists,
            coalesce(_documents._before + _documents._after, 0) as _in_documents,
            coalesce(_lists._before, 0) as _listed_before,
            coalesce(_commas._before + _commas._after, 0) as _in_commas,
            coalesce(_cues._cued, 0) as _cued,
            coalesce(_sentences._before + _sentences._after, 0) as _in_sentences,
            0.1 as _prior_lists,
            10 as _prior_documents
        from _traits as _a
        inner join _traits as _b on _a._term != _b._term
        left join _met as _lists
            on _a._term = _lists._a and _b._term = _lists._b and _lists._kind = 'list'
        left join _met as _sentences
            on
                _a._term = _sentences._a
                and _b._term = _sentences._b
                and _sentences._kind = 'sentence'
        left join _met as _commas
            on _a._term = _commas._a and _b._term = _commas._b and _commas._kind = 'commas'
        left join _cues on _a._term = _cues._a and _b._term = _cues._b
        left join _met as _documents
            on
                _a._term = _documents._a
                and _b._term = _documents._b
                and _documents._kind = 'document'
    ),

    _branches as materialized (select * from _osql.alternatives('_met', '_all_terms')),

    _shown as materialized (
        select * from _osql.best_runs('_all_runs', (select _n_terms from _query))
    ),

    _shown_links as materialized (
        select
            _kind,
            _strength,
            unnest([_terms[_place:_place + 1] for _place in range(1, len(_terms))]) as _link
        from _shown
    ),

    -- noqa: disable=AL03,LT09
    _cells (_signal, _scope, _terms, _value) as (
        select 'dates', 'before', _terms, _lead * _capitals
        from _osql.date_leads('_name_mentions', '_all_terms')
        cross join _query

        union all
        select 'milder first', 'before', _terms, _gradable * _milder / _n_terms from _pairs

        union all
        select 'rarer adjective later', 'before', _terms, _gradable * _commoner / _n_terms
        from _pairs

        union all
        select
            'commoner word later', 'before', _terms,
            -(1 - _gradable) * (1 - _capitals) * _commoner / _n_terms
        from _pairs

        -- Common terms meet everything, so their meetings say less about being neighbours.
        union all
        select 'common ends', 'beside', _terms, -_commonness from _pairs

        union all
        select 'nested beside', 'beside', _terms, _nested::double from _pairs

        union all
        select
            'next: document', 'beside', _terms, ln((_just_before + _prior) / (_just_after + _prior))
        from _met
        where _kind = 'document'

        union all
        select
            'before: ' || _kind, 'before', _terms,
            ln((_before + _prior) / (_after + _prior)) / _n_terms
        from _met
        where _kind in ('list', 'phrase', 'passage', 'sequence', 'intensity', 'range')

        -- The divisor is the weight that begins to count. A `topic` run weighs up to n².
        union all
        select
            'beside: ' || _kind, 'beside', _terms,
            ln(1 + _beside / case when _kind = 'topic' then 0.3 * _n_terms ** 2 else 0.1 end)
        from _met
        where _kind in ('list', 'sentence', 'topic')

        -- "From black to white" leaves out what lies between.
        union all
        select 'apart: range', 'beside', _terms, -ln(1 + _beside) from _met
        where _kind = 'range'

        -- So, of three terms, does "black or white".
        union all
        select 'apart: couple', 'beside', _terms, -ln(1 + _alone / _prior) from _met
        where _kind = 'list' and _n_terms = 3

        union all
        select 'whole: ' || _kind, 'whole', _terms, _share from _osql.run_shares('_all_runs')

        union all
        select 'alternatives beside', 'beside', _terms, 1 from _branches

        -- The fit gives signals named like these the manuals to learn from.
        union all
        select 'shown: next in ' || _kind, 'beside', _link, _strength from _shown_links
        where _kind in ('structure', 'numbered', 'chain')

        union all
        select
            'shown: beside in ' || _kind, 'beside', unnest([_link, list_reverse(_link)]), _strength
        from _shown_links

        union all
        select 'shown: whole ' || _kind, 'whole', least(_terms, list_reverse(_terms)), _strength
        from _shown
        where len(_terms) > 2 and _kind in ('structure', 'chain')

        union all
        select
            'shown: before in ' || _kind, 'before', _terms,
            ln((_before + _prior / 2) / (_after + _prior / 2)) / _n_terms
        from _met
        where _kind in ('structure', 'announced')

        union all
        select
            'confidence: shown in ' || _kind, 'beside', unnest([_link, list_reverse(_link)]),
            _strength / (_n_terms - 1)
        from _shown_links
        cross join _query
        where _kind in ('structure', 'sentence')

        -- The fit gives signals named like these to the confidence. Each is a mean over the links.
        union all
        select
            'confidence: listed', 'beside', _terms,
            ln((_in_lists + _prior_lists) / (_in_documents + _prior_documents)) / (_n_terms - 1)
        from _pairs

        union all
        select 'confidence: ever listed', 'beside', _terms, sign(_in_lists) / (_n_terms - 1)
        from _pairs

        -- Terms with an order are joined by words such as "then" and "to", not only listed.
        union all
        select
            'confidence: cued', 'before', _terms,
            ln((_cued + 0.1) / (_in_sentences + 2) / 0.05) / _osql.n_pairs(_n_terms)
        from _pairs

        -- Two or three terms that are listed all the time are a set phrase: male and female.
        union all
        select 'confidence: set phrase', 'beside', _terms, ln(_in_lists + 1) / (_n_terms - 1) ** 2
        from _pairs

        union all
        select
            'confidence: few, listed', 'beside', _terms, sign(_in_lists) / (_n_terms - 1) ** 2
        from _pairs

        -- Other items come between the members of a class, but not between those of a sequence.
        union all
        select
            'confidence: interrupted', 'beside', _terms,
            ln((_in_commas + 1) / (_in_lists + 1)) / (_n_terms - 1)
        from _pairs

        -- Habit makes a majority; only an order leaves hardly any list against it.
        union all
        select
            'confidence: listed against', 'before', _terms,
            least(_listed_before, _in_lists - _listed_before) / (_in_lists + 1)
            / _osql.n_pairs(_n_terms)
        from _pairs

        union all
        select 'confidence: common', 'beside', _terms, (_commonness / 2 - ln(20)) / (_n_terms - 1)
        from _pairs

        union all
        select 'confidence: few terms', 'beside', _terms, 1 / (_n_terms - 1) ** 2 from _pairs

        union all
        select 'confidence: two terms', 'beside', _terms, (_n_terms = 2)::double from _pairs

        union all
        select _kind, 'tally', _terms, _before from _met
        where
            _kind in ('list', 'sentence', 'sequence', 'intensity', 'document', 'structure', 'chain')

        union all
        select _branch, 'tally', _terms, 1 from _branches

        union all
        select 'mentions', 'tally', [_term], _as_typed from _all_terms
    )
    -- noqa: enable=AL03,LT09

    select * from _cells
    where _value != 0
);
