"""The names of the measures, which are also the names of their macros."""

import re
from collections.abc import Sequence

from ordersql.errors import InputError
from ordersql.support.resources import sql_text

# Read as text, because --help lists them with no database open.
MEASURES = (*re.findall(r"'(\w+)'", sql_text("similarity/inclusion_measures")), "hybrid")
# Those that Kotlerman et al. 2009 define or compare.
PAPER_MEASURES = ("lin", "weedsprec", "balprec", "ap", "balap", "apinc", "balapinc")
DEFAULT_MEASURE = "hybrid"
# The paper's best, with which the others are compared.
REFERENCE_MEASURE = "balapinc"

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
