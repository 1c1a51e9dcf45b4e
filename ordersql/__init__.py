"""Find the order of terms, and which terms imply which, in your own text."""

from typing import TYPE_CHECKING

from ordersql.corpus import Corpus, categorical, columns, connect, load, refresh
from ordersql.errors import (
    ClusterError,
    DatabaseError,
    FormatVersionError,
    InputError,
    NoEvidenceError,
    OrderSQLError,
    UnknownTermError,
)
from ordersql.version import __version__

if TYPE_CHECKING:
    from ordersql.api.encoder import OrdinalEncoder as OrdinalEncoder

# Without OrdinalEncoder, so that `import *` does not need scikit-learn.
__all__ = [
    "ClusterError",
    "Corpus",
    "DatabaseError",
    "FormatVersionError",
    "InputError",
    "NoEvidenceError",
    "OrderSQLError",
    "UnknownTermError",
    "__version__",
    "categorical",
    "columns",
    "connect",
    "load",
    "refresh",
]


def __getattr__(name: str) -> type:
    """scikit-learn is optional, and takes a second to import."""
    if name != "OrdinalEncoder":
        raise AttributeError(f"module 'ordersql' has no attribute {name!r}")
    from importlib.util import find_spec

    from ordersql.errors import missing_extra

    if not find_spec("sklearn"):
        raise missing_extra("OrdinalEncoder", "sklearn")
    from ordersql.api.encoder import OrdinalEncoder

    return OrdinalEncoder
