"""Completes a sequence from some of its terms, and orders it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from ordersql.errors import InputError, NoEvidenceError, UnknownTermError
from ordersql.order.methods import order_terms
from ordersql.order.query import Query, typed_terms
from ordersql.order.search import Deadline
from ordersql.order.sequences.members import Candidate, Search, Sense
from ordersql.order.sequences.quoting import Quoted, quote
from ordersql.order.sequences.result import Member, SequenceResult
from ordersql.store.database import Database
from ordersql.store.filters import restrict
from ordersql.store.terms import not_in_corpus
from ordersql.support.wording import listed

MOST_SEEDS = 20
_MOST_SENSES = 4
_RIVAL_SUPPORT = 0.2  # of the best sequence's, that another needs to be shown
_RIVAL_MEMBERS = 2


def complete(
    database: Database,
    terms: Iterable[str],
    where: Sequence[str],
    deadline: Deadline,
    explain: bool,
) -> SequenceResult:
    typed = typed_terms(terms)
    if not 0 < len(typed) <= MOST_SEEDS:
        raise InputError(f"Give from 1 to {MOST_SEEDS} terms of the sequence, not {len(typed):,}.")
    within = restrict(database, where)
    search = Search(database, typed, within)
    senses = [sense for sense in islice(search.senses(), _MOST_SENSES) if sense.members]
    if not senses:
        raise _refusal(database, typed)
    best, rivals = senses[0], [sense for sense in senses[1:] if _is_rival(sense, senses[0])]
    listings = {id(c.listing): c.listing for sense in (best, *rivals) for c in sense.members}
    quoted = dict(zip(listings, quote(database, list(listings.values())), strict=True))

    def spelled(candidate: Candidate) -> str:
        return _like_the_seeds(candidate, quoted[id(candidate.listing)], typed, search)

    members = {term: Member(term, 1.0, None) for term in typed} | {
        spelled(c): Member(spelled(c), c.confidence, quoted[id(c.listing)].quotation)
        for c in best.members
    }
    query = Query(database, members, "sequence", len(members), where)
    result = order_terms(query, "runs", None, deadline, explain=explain)
    others = []
    for rival in rivals:
        names = dict(zip(search.seeds, typed, strict=True))
        names |= {candidate.item.key: spelled(candidate) for candidate in rival.members}
        as_listed = [item.key for item in rival.members[0].listing.items if item.key in names]
        others.append(tuple(names[key] for key in dict.fromkeys([*as_listed, *names])))
    return SequenceResult(
        **vars(result), members=tuple(members[term] for term in result.order), others=tuple(others)
    )


def _is_rival(sense: Sense, best: Sense) -> bool:
    return len(sense.members) >= _RIVAL_MEMBERS and sense.support >= _RIVAL_SUPPORT * best.support


def _like_the_seeds(candidate: Candidate, quoted: Quoted, typed: list[str], search: Search) -> str:
    """egg and larva find pupa, though the text has "Eggs, Larvae, Pupae"."""
    item, listing = candidate.item, candidate.listing
    seeds = [each for each in listing.items if each.key in search.seeds]
    spelling = quoted.spellings[item.key]
    if item.words != item.key.split() and any(" ".join(s.words) not in search.words for s in seeds):
        spelling = item.key
    opens_sentence = item is listing.items[0] and spelling.istitle()
    is_cased = opens_sentence or all(seed.capital for seed in seeds)
    return spelling.lower() if is_cased and all(term.islower() for term in typed) else spelling


def _refusal(database: Database, terms: list[str]) -> NoEvidenceError | UnknownTermError:
    found = database.rows("select distinct _term from _osql.spans($1, null, true, true)", [terms])
    if unknown := [term for number, term in enumerate(terms, 1) if (number,) not in found.values]:
        return not_in_corpus(database, unknown)
    advice = "Try fewer terms, or order them" if len(terms) > 1 else "Try another term, or order it"
    return NoEvidenceError(
        f"The text shows no sequence that holds {listed(terms)}. {advice} among terms of your own "
        "with `ordersql order`."
    )
