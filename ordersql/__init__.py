"""Find the order of terms, and which terms imply which, in your own text."""

from ordersql.corpus import Corpus, connect, load, refresh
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
    "connect",
    "load",
    "refresh",
]
