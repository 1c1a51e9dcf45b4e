"""Whether an order is sure enough to be used with no confidence shown beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ordersql.errors import InputError, NoEvidenceError, OrderSQLError
from ordersql.order.column_labels import ColumnLabels, label_key
from ordersql.order.result import SURE, SURE_DIRECTION, OrderResult
from ordersql.support.wording import listed

Orderer = Callable[[list[str]], OrderResult]
Answer = OrderResult | OrderSQLError


@dataclass(frozen=True)
class Verdict:
    order: list[str] | None = None  # only if it is sure
    reason: str | None = None  # why there is none
    non_answers: tuple[str, ...] = ()
    answer: Answer | None = None  # None if nothing was asked
    lacks_only_direction: bool = False

    @property
    def result(self) -> OrderResult | None:
        return self.answer if isinstance(self.answer, OrderResult) else None


def ask(order: Orderer, terms: Sequence[str]) -> Answer:
    """A refusal is an answer too. A fault of the database is not."""
    try:
        return order(list(terms))
    except (InputError, NoEvidenceError) as error:
        return error


def judge(labels: ColumnLabels, answer: Answer, first: str | None) -> Verdict:
    """`first` can turn a sure order round, and nothing more."""
    verdict = Verdict(non_answers=tuple(labels.markers), answer=answer)
    with_stop = {f"{label_key(term)}." for term in labels.terms}
    if twice := [term for term in labels.terms if label_key(term) in with_stop]:
        return Verdict(reason=f"'{twice[0]}' is also there without its full stop.")
    if not isinstance(answer, OrderResult):
        return replace(verdict, reason=str(answer))
    verdict = replace(verdict, non_answers=(*answer.non_answers, *labels.markers))
    if lost := sorted(set(labels.terms) - {*answer.order, *answer.non_answers}):
        return replace(verdict, reason=f"{listed(lost)} cannot be ordered as written.")
    if answer.ties:
        return replace(verdict, reason=f"The evidence does not separate {listed(answer.ties[0])}.")
    if answer.confidence < SURE:
        reason = f"The evidence does not settle the order: the best guess is {answer.chain()}."
        return replace(verdict, reason=reason)
    if first is not None:
        return replace(verdict, order=starting_with(first, answer.order))
    if answer.direction_confidence < SURE_DIRECTION:
        reason = f"The evidence does not show which end of {answer.chain()} comes first."
        return replace(verdict, reason=reason, lacks_only_direction=True)
    return replace(verdict, order=list(answer.order))


def starting_with(first: str, order: list[str]) -> list[str]:
    for turned in (list(order), order[::-1]):
        if label_key(turned[0]) == label_key(first):
            return turned
    ends = listed(list(dict.fromkeys([order[0], order[-1]])), "or")
    raise InputError(
        f"'{first}' cannot come first: it is no end of {' < '.join(order)}. Name {ends}."
    )


def check_non_answers(choice: object) -> None:
    if choice not in ("error", "missing"):
        raise InputError(f"`non_answers` must be 'error' or 'missing', not {choice!r:.60}.")
