"""Phrases that many messages share."""

from collections.abc import Sequence


def listed(terms: Sequence[str], conjunction: str = "and", most: int = 8) -> str:
    """'a', 'b' and 'c'"""
    quoted = [f"'{term}'" for term in terms[:most]]
    if len(terms) > most:
        quoted.append(f"{len(terms) - most:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def counted(number: int, noun: str) -> str:
    """1 file; 1,200 files"""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
