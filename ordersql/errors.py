"""Every error that a user can cause."""


class OrderSQLError(Exception):
    """Base class. The message says what is wrong and what to do next."""


class InputError(OrderSQLError, ValueError):
    """A file, value or option cannot be used as given."""


class UnknownTermError(InputError):
    """A term is not in the corpus."""


class NoEvidenceError(OrderSQLError):
    """The corpus says too little to answer."""


class DatabaseError(OrderSQLError):
    """The database is missing, locked, damaged, or not one of ours."""


class FormatVersionError(DatabaseError):
    """The database was written by a newer ordersql."""


class ClusterError(OrderSQLError):
    """A Dask cluster cannot be reached, or its workers cannot do the job."""


def missing_extra(feature: str, extra: str) -> OrderSQLError:
    return OrderSQLError(
        f"{feature} needs the `{extra}` extra. In the ordersql checkout, run: "
        f'pip install ".[{extra}]"'
    )
