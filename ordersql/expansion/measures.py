"""The names of the measures, which are also the names of their macros."""

from collections.abc import Sequence

from ordersql.errors import InputError

PAPER_MEASURES = ("lin", "weedsprec", "balprec", "ap", "balap", "apinc", "balapinc")
MEASURES = (*PAPER_MEASURES, "cosine", "clarkede", "invcl", "hybrid")
# These rank only the 1,000 terms nearest a seed by LIN; `hybrid` adds candidates of its own.
BALANCED_MEASURES = ("balprec", "balap", "balapinc", "hybrid")
DEFAULT_MEASURE = "balapinc"

# Expansions for each seed in an evaluation. With many more, the measures no longer differ.
EVALUATED_TOP = 50


def check_measure(measure: object) -> str:
    if not isinstance(measure, str) or measure.lower() not in MEASURES:
        raise InputError(f"There is no measure {measure!r}. Choose from {', '.join(MEASURES)}.")
    return measure.lower()


def check_measures(measures: str | Sequence[str] | None) -> list[str]:
    """The named measures, once each; all of them if none is named."""
    named = [measures] if isinstance(measures, str) else measures or MEASURES
    return list(dict.fromkeys(map(check_measure, named)))


def check_top(top: object) -> None:
    if isinstance(top, bool) or not hasattr(top, "__index__") or not 0 < top.__index__() < 2**31:
        raise InputError(f"--top must be a whole number from 1, not {top!r}.")
