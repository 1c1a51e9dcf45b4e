"""Tells, without a query, the columns that hold no scale: numbers, ids and free text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from statistics import median

import pandas as pd

from ordersql.order.column_labels import is_marker, label_key

NOT_TEXT = "It holds no text."
NUMBERS = "It holds plain numbers, which have their own order."

# Longer scales are rare, and take seconds each.
_MOST_LABELS = 50
_TOO_MANY = f"It has over {_MOST_LABELS} different values, as ids, names and free text do."
_SAMPLE_ROWS = 2000
# In fewer rows, a scale may well have no label twice.
_ROWS_WITHOUT_REPEAT = 8
_WORDS_IN_LONG_LABEL = 15
_WORDS_IN_SENTENCE = 5

_PLAIN_NUMBER = re.compile(r"[-+−]?(\d+(\s\d{3})*([.,]\d+)*\.?|[.,]\d+)([eE][-+]?\d+)?")
_ID = re.compile(r"[^\W\d][\w.-]*\d|#\d+|[\da-f-]{16,}|\S+@\S+|\w+://\S+")
_ID_NAME = re.compile(r"(?i:(^|[ _.-])id)$|[a-z]I[dD]$")


def is_plain_number(text: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(text.strip()))


def glance(column: pd.Series) -> str | None:
    """Why the column holds no scale, if its type, its name or a sample shows that."""
    dtype = column.dtype
    if dtype.kind not in "OUS":
        return NOT_TEXT
    sample = column.iloc[:: len(column) // _SAMPLE_ROWS + 1].dropna().tolist()
    texts = list({label_key(value) for value in sample if isinstance(value, str)})
    if sample and not texts and not any(isinstance(value, str) for value in column.to_numpy()):
        return NOT_TEXT
    if _ID_NAME.search(str(column.name)) and not all(map(is_plain_number, texts)):
        return "Its name says that it holds ids."
    return why_no_scale(texts, len(sample)) if len(texts) > _MOST_LABELS else None


def why_no_scale(labels: Sequence[str], n_values: int) -> str | None:
    """The same, from all the labels of a column that has `n_values` cells filled."""
    if not labels:
        return NOT_TEXT
    labels = [label for label in labels if not is_marker(label)] or labels
    if all(map(is_plain_number, labels)):
        return NUMBERS
    if len(labels) > _MOST_LABELS:
        return _TOO_MANY
    words = median(len(label.split()) for label in labels)
    never_repeats = len(labels) == n_values >= _ROWS_WITHOUT_REPEAT
    if words > _WORDS_IN_LONG_LABEL or (never_repeats and words >= _WORDS_IN_SENTENCE):
        return "It holds free text."
    if never_repeats and all(_ID.fullmatch(label_key(label)) for label in labels):
        return "It holds ids."
    return None
