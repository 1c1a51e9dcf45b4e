"""Phrases that many messages share."""

from collections.abc import Sequence


def listed(terms: Sequence[str], conjunction: str = "and", most: int = 8) -> str:
    """'a', 'b' and 'c'"""
    quoted = [f"'{term}'" for term in terms[:most]]
    if len(terms) > most:
        quoted.append(f"{len(terms) - most:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))
