"""Installs the macros and views of `sql/` in a database.

A folder of `sql/languages/` is named after its languages' codes. In a corpus of one of them, its
macros stand in for those of the same name, so no query spends time on another language's rules.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from typing import NamedTuple

from ordersql.store.engine import Engine, literal
from ordersql.support.resources import ROOT

MACRO_FOLDERS = ("text", "store/macros", "labels", "order", "similarity", "sequence", "search")
ALL_FOLDERS = (*MACRO_FOLDERS, "views")
_BUILD_ID = "'{build_id}'"
_HEAD = re.compile(r"^create or replace (macro|view) ([\w.]+)(\([^;]*?\) as table\b)?", re.M)


class Definition(NamedTuple):
    name: str
    kind: str  # "macro", "macro table" or "view", as COMMENT ON and DROP spell them
    help: str
    statement: str

    @property
    def public(self) -> bool:
        return "." not in self.name

    @property
    def holds_build_id(self) -> bool:
        return _BUILD_ID in self.statement


@cache
def _file_texts(folders: tuple[str, ...]) -> list[str]:
    paths = [path for name in folders for path in sorted((ROOT / "sql" / name).rglob("*.sql"))]
    return [path.read_text(encoding="utf-8") for path in paths]


def macros_digest() -> str:
    """Differs from a file's stored digest when this release would write other macros."""
    texts = _file_texts((*ALL_FOLDERS, "languages"))
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:16]


@cache
def language_folders() -> dict[str, str]:
    """For each language that has rules of its own."""
    names = [folder.name for folder in (ROOT / "sql" / "languages").iterdir()]
    return {code: f"languages/{name}" for name in names for code in name.split("_")}


def _parse(text: str) -> Definition:
    head = _HEAD.search(text)
    assert head, f"no macro or view in: {text[:80]}"
    header = takewhile(lambda line: line.startswith("--"), text.splitlines())
    return Definition(
        name=head[2],
        kind="macro table" if head[3] else head[1],
        help="\n".join(line[3:] for line in header),
        statement=text[head.start() :],
    )


@cache
def definitions(
    folders: tuple[str, ...] = ALL_FOLDERS, language: str | None = None
) -> list[Definition]:
    """Every definition, after those it calls: DuckDB checks references on creation."""
    by_name = {found.name: found for found in map(_parse, _file_texts(folders))}
    if language and (folder := language_folders().get(language)):
        own = map(_parse, _file_texts((folder,)))
        by_name |= {found.name: found for found in own if found.name in by_name}
    calls = {
        name: sorted(set(re.findall(r"(_osql\.\w+)\(", found.statement)) & by_name.keys() - {name})
        for name, found in by_name.items()
    }
    return [by_name[name] for name in TopologicalSorter(calls).static_order()]


def install(engine: Engine, build_id: str, chosen: Iterable[Definition]) -> None:
    """Create the definitions in the current database, each public one with its help."""
    for definition in chosen:
        engine.run(definition.statement.replace(_BUILD_ID, literal(build_id)))
        if definition.public:
            engine.run(
                f"comment on {definition.kind} {definition.name} is {literal(definition.help)}"
            )


def install_tokenizer(engine: Engine, language: str | None = None) -> None:
    """For an engine that holds no corpus."""
    engine.run("create schema if not exists _osql")
    install(engine, "", definitions(("text",), language))
