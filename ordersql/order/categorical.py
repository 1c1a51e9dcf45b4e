"""Turns columns of labels into ordered pandas categoricals."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ordersql.errors import InputError, NoEvidenceError, OrderSQLError
from ordersql.order.column_labels import ColumnLabels
from ordersql.order.table_columns import order_columns
from ordersql.order.verdict import Orderer, Verdict, ask, judge, starting_with
from ordersql.support.progress import notify
from ordersql.support.wording import listed


def categorical_series(
    values: Iterable[str | None], order: Orderer, first: str | None, non_answers: str
) -> pd.Series:
    if isinstance(values, str) or not isinstance(values, Iterable):
        kind = type(values).__name__
        raise InputError(f"Pass a DataFrame or one column, such as frame['size'], not {kind}.")
    series = values if isinstance(values, pd.Series) else pd.Series(list(values), dtype=object)
    labels = ColumnLabels.of(series)
    terms = list(labels.terms)
    if len(terms) > 1:
        verdict = judge(labels, ask(order, terms), first)
    else:
        only = starting_with(first, terms) if first and terms else terms
        verdict = Verdict(only, non_answers=tuple(labels.markers))
    if verdict.order is None:
        raise _refusal(verdict, terms)
    if verdict.non_answers and non_answers != "missing":
        raise InputError(_about_non_answers(verdict.non_answers))
    return pd.Series(_categorical(labels, verdict.order), index=series.index, name=series.name)


def categorical_frame(
    frame: pd.DataFrame, order: Orderer, first: Mapping[str, str] | None, non_answers: str
) -> pd.DataFrame:
    converted, left = frame.copy(), []
    for position, name, labels, verdict in order_columns(frame, order, first=first):
        if getattr(frame.dtypes.iloc[position], "ordered", False):
            left.append(f"'{name}': It has an order already.")
        elif labels is None or verdict.order is None:
            advice = f" Pass first={{{name!r}: LABEL}}." if verdict.lacks_only_direction else ""
            left.append(f"'{name}': {verdict.reason}{advice}")
        elif verdict.non_answers and non_answers != "missing":
            left.append(f"'{name}': {_about_non_answers(verdict.non_answers)}")
        else:
            converted.isetitem(position, _categorical(labels, verdict.order))
    if left:
        notify("\n  ".join(["These text columns are left as they are:", *left]))
    return converted


def _categorical(labels: ColumnLabels, order: list[str]) -> pd.Categorical[Any]:
    if labels.variants:
        notify(f"Merged with the same value in another case or spacing: {listed(labels.variants)}.")
    return pd.Categorical.from_codes(
        labels.places(order), dtype=pd.CategoricalDtype(order, ordered=True)
    )


def _about_non_answers(labels: Sequence[str]) -> str:
    named = listed([label or "(blank)" for label in labels])
    return (
        f"The column holds non-answers, which have no rank: {named}. "
        "To make them missing, pass non_answers='missing'."
    )


def _refusal(verdict: Verdict, terms: Sequence[str]) -> OrderSQLError:
    if isinstance(verdict.answer, OrderSQLError):
        names_one = any(f"'{term}'" in str(verdict.answer) for term in terms)
        advice = " Use series.replace to turn such a value into a known word, or into None."
        return type(verdict.answer)(f"{verdict.reason}{advice if names_one else ''}")
    advice = "Give your own order to pandas.Categorical."
    if verdict.result and verdict.lacks_only_direction:
        order = verdict.result.order
        advice = f"Pass first={order[0]!r} or first={order[-1]!r}."
    return NoEvidenceError(f"{verdict.reason} {advice}")
