"""What a corpus holds."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import Any

from ordersql.store.database import Database
from ordersql.support.rows import Rows

_STORED_HELP = """
select
    installed.name,
    if(installed.kind = 'macro table', 'table macro', installed.kind) as kind,
    installed.help
from _osql.installed as installed
order by installed.kind = 'view', installed.name
"""


@dataclass(frozen=True)
class Info:
    facts: dict[str, Any]  # the row of `corpus_info`, with the file's name and size
    help: Rows  # name, kind and help of each public macro and view
    macros_are_current: bool

    def __getitem__(self, name: str) -> Any:
        return self.facts[name]

    def shown_facts(self) -> list[tuple[str, str]]:
        return [
            (name.replace("_", " "), f"{value:,}" if isinstance(value, int) else str(value))
            for name, value in self.facts.items()
            if value is not None
        ]

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th style="text-align:left">{name}</th>'
            f'<td style="text-align:left">{html.escape(value)}</td></tr>'
            for name, value in self.shown_facts()
        )
        return f'<table class="tex2jax_ignore mathjax_ignore">{rows}</table>'


def describe(database: Database) -> Info:
    facts = {"file": database.origin.name, "bytes": database.origin.stat().st_size}
    facts |= database.rows("from corpus.main.corpus_info").records()[0]
    return Info(facts, database.rows(_STORED_HELP), database.macros_are_current)
