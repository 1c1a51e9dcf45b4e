"""What --max-words counts."""

import re

from ordersql.errors import InputError

_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
# Text with fewer spaces than this is in a script that has none, whose words are short.
_LONGEST_MEAN_WORD = 20
_UNSPACED_WORD = 2


def word_limit(given: int | str | None) -> int | None:
    if given is None:
        return None
    spelled = re.sub(r"[,_](?=\d{3}\b|\d{3}[,_])", "", str(given).strip().lower())
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmbg]?)", spelled)
    if not found or (limit := round(float(found[1]) * _SCALES[found[2]])) < 1:
        raise InputError(f"--max-words takes a number such as 20000, 500k or 1.5M, not {given!r}.")
    return limit


def count_words(text: str) -> int:
    n_words = len(text.split())
    is_unspaced = len(text) > _LONGEST_MEAN_WORD * n_words and not text.isascii()
    return len(text) // _UNSPACED_WORD if is_unspaced else n_words
