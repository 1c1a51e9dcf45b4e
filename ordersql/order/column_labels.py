"""The labels of a column, with the variants of each merged."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pandas as pd

from ordersql.errors import InputError

# What spreadsheets and exports write in an empty cell. Not "none", which starts many a scale.
_MARKERS = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "-", "–", "—"}


def label_key(label: str) -> str:
    """The same for labels that differ only in case, spacing or how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", label).lower().split())


def is_marker(label: str) -> bool:
    return label_key(label) in _MARKERS


@dataclass(frozen=True)
class ColumnLabels:
    codes: npt.NDArray[np.intp]  # each row's place in `label_of`, or -1 if it is missing
    label_of: dict[str, str]  # each distinct value, and the commonest spelling of it, trimmed

    @classmethod
    def of(cls, column: pd.Series) -> ColumnLabels:
        try:
            codes, distinct = pd.factorize(column)
            values = distinct.tolist()
        except (TypeError, NotImplementedError):  # lists and dicts cannot be hashed
            values = column.dropna().tolist()
        if others := [value for value in values if not isinstance(value, str)]:
            raise InputError(f"The column holds {others[0]!r:.60}, which is not text. Replace it.")
        spelling: dict[str, str] = {}
        counts = dict(zip(values, np.bincount(codes + 1)[1:].tolist(), strict=True))
        for value in sorted(values, key=lambda value: (-counts[value], len(value), value)):
            spelling.setdefault(label_key(value), value.strip())
        return cls(codes, {value: spelling[label_key(value)] for value in values})

    @property
    def labels(self) -> list[str]:
        return sorted(set(self.label_of.values()))

    @property
    def variants(self) -> list[str]:
        return [value for value, label in self.label_of.items() if value.strip() != label]

    @property
    def markers(self) -> list[str]:
        """Beside fewer than two other labels, `NA` or `null` may be what the column is about."""
        found = [label for label in self.labels if is_marker(label)]
        return found if len(self.labels) - len(found) > 1 else [""] * ("" in found)

    @property
    def terms(self) -> tuple[str, ...]:
        """What there is to order."""
        markers = self.markers
        return tuple(label for label in self.labels if label not in markers)

    def places(self, order: Sequence[str]) -> npt.NDArray[np.intp]:
        """Each row's place in the order, from 0; -1 if it has none."""
        place = {label: at for at, label in enumerate(order)}
        by_code = [place.get(label, -1) for label in self.label_of.values()]
        return np.array([*by_code, -1], np.intp)[self.codes]
