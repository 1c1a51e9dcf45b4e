"""How to read the inputs of one load."""

from collections.abc import Callable
from dataclasses import dataclass

from ordersql.errors import InputError
from ordersql.read.streams import shown

SPLITS = ("file", "paragraph", "line")

Notify = Callable[[str], None]


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    split: str = "file"
    keep: tuple[str, ...] = ()
    group_by: str | None = None
    sort_by: str | None = None

    def __post_init__(self) -> None:
        if self.split not in SPLITS:
            raise InputError(f"--split is {shown(self.split)}. Choose from {', '.join(SPLITS)}.")
        if self.sort_by and not self.group_by:
            raise InputError(
                "--sort-by orders the rows of each case, so it needs --group-by and the column "
                "that names the case."
            )
        if self.group_by and self.id_column not in (None, self.group_by):
            raise InputError("With --group-by, a document's id is its case. Leave out --id-column.")
