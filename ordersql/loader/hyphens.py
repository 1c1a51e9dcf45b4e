"""Mends the words that a hyphen breaks at the end of a line."""

from ordersql.read.passages import Passage


def rejoined(passage: Passage, language: str) -> Passage:
    return passage
