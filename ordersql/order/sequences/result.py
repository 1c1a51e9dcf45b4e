"""The answer to `Corpus.sequence`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from ordersql.order.result import OrderResult, Quotation
from ordersql.support.rows import Rows


class Member(NamedTuple):
    term: str
    confidence: float  # the chance that it belongs; 1 for a term that was given
    quotation: Quotation | None  # None for a term that was given


@dataclass(frozen=True, repr=False)
class SequenceResult(OrderResult):
    members: tuple[Member, ...] = ()  # in the order of `order`
    others: tuple[tuple[str, ...], ...] = ()  # further sequences that hold the terms, as listed

    def member_rows(self) -> Rows:
        ranks = {term: rank for rank, term, *_ in self.rows().values}
        return Rows(
            ["rank", "term", "confidence", "id", "heading", "quotation"],
            [
                (ranks[term], term, confidence, *((q.id, q.heading, q.text) if q else [None] * 3))
                for term, confidence, q in self.members
            ],
        )

    def to_dict(self) -> dict[str, Any]:
        members = [
            member._asdict() | {"quotation": member.quotation and member.quotation._asdict()}
            for member in self.members
        ]
        return super().to_dict() | {"members": members, "others": list(map(list, self.others))}

    def warnings(self) -> list[str]:
        several = "Other sequences hold these terms too. Add a term of the one that you mean."
        return [*super().warnings(), *[several] * bool(self.others)]
