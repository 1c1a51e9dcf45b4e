"""Reads the names of the items of a list, a table's column or row, or a set of headings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ordersql.order.sequences.tokens import Cues, Item, Listing, Stretch, is_word

_MOST_WORDS = 7  # of a name; a longer one is the start of a sentence


class _Frame(NamedTuple):
    """What surrounds a name in each item, as in "Potion of Healing (greater)"."""

    before: list[str]
    after: str | None = None
    length: int | None = None  # of the name, if nothing else shows where it ends
    to_capital: bool = False  # a sentence follows with no stop: **Peer review** Others read it.


def read_structure(
    kind: str, doc: int, items: list[Stretch], seeds: Sequence[str], cues: Cues
) -> Listing:
    """With `seeds`, the other names are taken to stand in their items as the seeds do."""
    if kind in ("event", "run"):
        return Listing.of(kind, doc, [item.item(0, len(item.words)) for item in items])
    if kind == "header row":
        # The corner names what the rows are.
        kind, items = "row", items[" ".join(items[0].keys) not in seeds :]
    counters = [_counter(item) for item in items]
    is_sought = any(" ".join(item.keys[:2]) in seeds for item in items)  # "Phase 2"
    if 2 * sum(map(bool, counters)) > len(items) and not is_sought:
        # "Step 2:" makes a step, and a section's "3.1." does not.
        is_named = not any(item.words[0][0].isdigit() or _has_id(item) for item in items)
        kind = "step" if is_named and kind in ("heading", "item", "term") else kind
        items = [item.after(skip) for skip, item in zip(counters, items, strict=True)]
    stops = {";"} if kind == "step" and not seeds else {",", ";"}
    if seeds:  # without them, a name may be a whole step: "Run the tests"
        spelled = {word for seed in seeds for word in seed.split()}
        stops |= (cues.conjunctions | cues.fillers) - spelled - {"-"}
        items = [item.after(_opens_with_filler(item, cues)) for item in items]
    plain = [_name(item, _Frame([]), stops) for item in items]
    named = {item.key for item in plain if item}
    frames = [frame for seed in seeds if (frame := _frame_of(seed.split(), items))]
    is_plain = len(frames) <= len(named.intersection(seeds))
    if is_plain or any(frame.before != frames[0].before for frame in frames):
        return Listing.of(kind, doc, plain)
    before, after, *_ = frames[0]
    if len(frames) > 1 and all(frame.after == after for frame in frames):
        shared = _Frame(before, after)
    elif all(frame.to_capital for frame in frames):
        shared = _Frame(before, to_capital=True)
    else:
        runs_on = any(frame.after for frame in frames)
        shared = _Frame(before, None, max(f.length or 0 for f in frames) if runs_on else None)
    return Listing.of(kind, doc, [_name(item, shared, stops) for item in items])


def _opens_with_filler(item: Stretch, cues: Cues) -> bool:
    return item.words[0] in cues.fillers and any(map(is_word, item.words[1:2]))


def _has_id(item: Stretch) -> bool:
    """As in a changelog's "MNG-6296 - Fix the build"."""
    return len("".join(item.words[1:2])) > 2 and item.words[1].isdigit()


def _counter(item: Stretch) -> int:
    """The tokens that only count the item, unless that is all that it says."""
    for at, word in enumerate(item.words[:2]):
        rest = item.words[at + 1 :]
        is_marked = rest[:1] in ([":"], ["."], [")"], ["-"], ["—"]) and any(map(is_word, rest))
        if word[0].isdigit() and (is_marked or (not at and rest and item.capitals[1] == "1")):
            return at + 1 + is_marked
    return 0


def _frame_of(seed: list[str], items: list[Stretch]) -> _Frame | None:
    """Of the item in which the seed comes soonest, and has least after it."""
    found = [
        (at, len(item.keys), number)
        for number, item in enumerate(items)
        for at in range(len(item.keys))
        if item.keys[at : at + len(seed)] == seed
    ]
    if not found:
        return None
    at, _, number = min(found)
    item, stop = items[number], at + len(seed)
    runs_on = stop < len(item.words) and is_word(item.words[stop])
    to_capital = runs_on and item.capitals[at + 1 : stop + 1] == "0" * (len(seed) - 1) + "1"
    return _Frame(item.keys[:at], item.keys[stop] if runs_on else None, len(seed), to_capital)


def _name(item: Stretch, frame: _Frame, stops: set[str]) -> Item | None:
    first = len(frame.before)
    if item.keys[:first] != frame.before:
        return None
    while first < len(item.words) and not item.opens_item(first):
        first += 1
    n_words = 0
    for at in range(first, len(item.words)):
        is_inside = at == first or item.words[at - 1] == "_"
        is_stop = item.words[at] in stops or item.keys[at] == frame.after
        if not is_inside and frame.to_capital and item.capitals[at] == "1":
            return item.item(first, at)
        if not is_inside and (is_stop or item.ends_clause(at)):
            return item.item(
                first, at, doubtful=is_stop and is_word(item.words[at]) and not frame.after
            )
        n_words += is_word(item.words[at])
        if n_words > _MOST_WORDS or at - first == frame.length:
            return item.item(first, at, doubtful=True)
    return item.item(first, len(item.words))
