"""The fields that a format has beside its text, which `--keep` stores."""

import json
from collections.abc import Callable, Mapping, Sequence

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.options import ReadOptions
from ordersql.read.streams import encodable, shown


def keeper(
    source: Source, options: ReadOptions, fields: Sequence[str]
) -> Callable[[Mapping[str, str]], str | None]:
    """A function from a document's fields to its metadata."""
    kept = {name: name.strip().lower() for name in options.keep}
    for name, field in kept.items():
        if field not in fields:
            raise InputError(
                f"{source.name} has no field {shown(name)}. "
                f"Choose from {', '.join(fields)} with --keep."
            )

    def metadata(values: Mapping[str, str]) -> str | None:
        if not kept:
            return None
        record = {name: values.get(field) or None for name, field in kept.items()}
        return encodable(json.dumps(record, ensure_ascii=False, separators=(",", ":")))

    return metadata
