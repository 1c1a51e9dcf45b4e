"""The answer to `Corpus.order`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from ordersql.support.inert import for_terminal
from ordersql.support.rows import Rows
from ordersql.support.wording import listed

if TYPE_CHECKING:
    import pandas as pd

WEAK_LINK = 0.75
UNSURE = 0.5
SURE = 0.8
SURE_DIRECTION = 0.8


class Quotation(NamedTuple):
    id: str  # the document's, as in the view `documents`
    source: str
    text: str
    heading: str | None = None  # the last one before the text

    @property
    def place(self) -> str:
        return f"{self.id}: {self.heading}" if self.heading else self.id


class Link(NamedTuple):
    """Two neighbours in an order."""

    earlier: str
    later: str
    strength: float  # from 0 to 1: how firmly they are this way round
    tied: bool
    forward: int  # documents with `earlier` before `later`
    backward: int
    runs: dict[str, tuple[float, float]]  # for the method `runs`: weight for and against, by kind
    quotations: tuple[Quotation, ...]  # only with `explain=True`
    branch: str | None = None  # of a tie between alternatives: "exclusive" or "either order"

    @property
    def weak(self) -> bool:
        return not self.branch and (self.tied or self.strength < WEAK_LINK)

    @property
    def sign(self) -> str:
        return "|" if self.branch else "=" if self.tied else "<?" if self.weak else "<"


@dataclass(frozen=True, repr=False)
class OrderResult:
    order: list[str]  # the terms as they were typed
    method: str
    optimal: bool  # the search proved that no order scores higher
    confidence: float  # the chance that this order, or its reverse, is right
    direction_confidence: float  # the chance that the right end comes first
    links: list[Link]
    cycles: list[list[str]]  # each term mostly precedes the next, and the last the first
    counts: list[list[int]]  # df(order[i], order[j]) in row i and column j
    timed_out: bool = False
    df: int | None = None  # for `total`: the documents that hold the whole order
    basis: tuple[str, ...] = ("prose",)  # what it rests on, most first: "labels", "lists", "prose"
    non_answers: tuple[str, ...] = ()  # terms such as "don't know", which `order` leaves out

    @property
    def ties(self) -> list[list[str]]:
        """The groups that the evidence does not separate."""
        return self._groups(lambda link: link.tied)

    @property
    def alternatives(self) -> list[list[str]]:
        """The ties among terms that exclude each other, or come in either order."""
        return self._groups(lambda link: link.branch is not None)

    def _groups(self, joins: Callable[[Link], bool]) -> list[list[str]]:
        groups = [[self.order[0]]]
        for link in self.links:
            if not joins(link):
                groups.append([])
            groups[-1].append(link.later)
        return [group for group in groups if len(group) > 1]

    @property
    def precedence(self) -> pd.DataFrame:
        """`counts` as a frame: the documents in which the row's term precedes the column's."""
        import pandas as pd

        return pd.DataFrame(
            self.counts,
            index=pd.Index(self.order, name="earlier"),
            columns=pd.Index(self.order, name="later"),
        )

    def rows(self) -> Rows:
        """A row a term, with its link to the next. Tied terms share a rank."""
        values: list[tuple[Any, ...]] = []
        rank = 1
        for place, link in enumerate(self.links, 2):
            values.append((rank, link.earlier, link.strength, link.forward, link.backward))
            rank = rank if link.tied else place
        values.append((rank, self.order[-1], None, None, None))
        values += [(None, term, None, None, None) for term in self.non_answers]
        return Rows(["rank", "term", "strength", "forward", "backward"], values)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        names = ["order", "method", "optimal", "ties", "confidence", "direction_confidence"]
        names += ["df"] if self.df is not None else []
        links = [
            link._asdict() | {"quotations": [quotation._asdict() for quotation in link.quotations]}
            for link in self.links
        ]
        fields = {name: getattr(self, name) for name in [*names, "timed_out", "cycles"]}
        fields |= {"alternatives": self.alternatives}
        fields |= {"basis": list(self.basis), "non_answers": list(self.non_answers)}
        return fields | {"links": links}

    def chain(self) -> str:
        """egg < larva <? pupa = adult"""
        return " ".join([self.order[0], *(f"{link.sign} {link.later}" for link in self.links)])

    def summary(self) -> str:
        parts = [f"confidence {self.confidence:.2f}", f"direction {self.direction_confidence:.2f}"]
        parts += [f"df {self.df:,}"] if self.df is not None else []
        parts += ["proved best"] if self.optimal and self.method != "runs" else []
        parts += [f"from {' and '.join(self.basis)}"] if self.basis != ("prose",) else []
        return f"{self.method}: {', '.join(parts)}"

    def warnings(self) -> list[str]:
        """What a reader should know before relying on the order."""
        signs = {link.sign for link in self.links}
        notes = {
            "Not proved best: the search reached its time limit.": self.timed_out,
            "Unsure: this order is more likely wrong than right.": self.confidence < UNSURE,
            "<? marks a weak link.": "<?" in signs,
            "= marks a tie: the evidence does not separate these terms.": "=" in signs,
            "| joins alternatives, which exclude each other or come in either order.": "|" in signs,
            f"Not ranked, as no answer: {listed(self.non_answers)}.": bool(self.non_answers),
        }
        return [note for note, applies in notes.items() if applies]

    def __repr__(self) -> str:
        return for_terminal(f"{self.chain()}  ({self.summary()})")

    def _repr_html_(self) -> str:
        parts = [f"<b>{escape(self.order[0])}</b>"]
        for link in self.links:
            title = f"strength {link.strength:.2f}: {link.forward} documents to {link.backward}"
            parts.append(f'<span title="{title}">{escape(link.sign)}</span>')
            parts.append(f"<b>{escape(link.later)}</b>")
        notes = "<br>".join(map(escape, [self.summary(), *self.warnings()]))
        quotations = "".join(
            f"<li>{escape(quotation.text)} <small>[{escape(quotation.place)}]</small></li>"
            for quotation in dict.fromkeys(q for link in self.links for q in link.quotations)
        )
        # The class keeps a notebook from reading $x$ as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{" ".join(parts)}</p>'
            f"<p><small>{notes}</small></p>{quotations and f'<ul>{quotations}</ul>'}</div>"
        )
