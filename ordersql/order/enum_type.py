"""An order as an ENUM type that DuckDB and PostgreSQL both accept."""

from collections.abc import Sequence

from ordersql.errors import InputError
from ordersql.store.engine import literal, quoted
from ordersql.support.inert import for_terminal

# PostgreSQL refuses a longer label, and cuts a longer name short.
_MOST_BYTES = 63


def create_enum(name: str, labels: Sequence[str]) -> str:
    """Nothing is shortened or escaped: a changed label would no longer match the data."""
    if not name.strip():
        raise InputError("The type's name is empty. Give one with --type-name.")
    for text in (name, *labels):
        if for_terminal(text) != text or text.encode(errors="ignore").decode() != text:
            raise InputError(f"{text!a} has a control character. Remove it to print an ENUM.")
        if (size := len(text.encode())) > _MOST_BYTES:
            raise InputError(
                f"'{text}' has {size} bytes, and PostgreSQL allows {_MOST_BYTES} in an ENUM. "
                "Shorten it, or join your table to the ranks of --format csv."
            )
    return f"create type {quoted(name)} as enum ({', '.join(map(literal, labels))});"
