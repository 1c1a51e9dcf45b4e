"""A first look, on a small text that ships with the package."""

import logging
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

import ordersql
from ordersql.api.opening import open_database
from ordersql.cli.output import print_line
from ordersql.errors import DatabaseError
from ordersql.support.paths import user_path
from ordersql.support.progress import log
from ordersql.support.resources import ROOT

commands = typer.Typer()

_TEXT = ROOT / "data" / "demo.txt"
_SOURCES = "select name from _osql.sources"
_SHOWN = (["order", "pupa", "egg", "adult", "larva"], ["expand", "food", "--top", "5"])
_SUGGESTED = (
    ["sequence"],
    ["sequence", "egg", "larva"],
    ["order", "severe", "minor", "critical", "moderate", "--explain"],
    ["score", "juice", "food", "--explain"],
    ["sql", "from precedence(['wash', 'cut', 'bake'])"],
    ["info"],
)


@commands.command()
def demo(
    context: typer.Context,
    db: Annotated[
        Path, typer.Option("--db", metavar="PATH", help="Where to keep the demo's own database.")
    ] = Path("ordersql-demo.duckdb"),
) -> None:
    """Order and expand terms from a short, model-written text.

    \b
    Example: ordersql demo
    """
    _refuse_other_corpus(db)
    log.setLevel(logging.WARNING)
    with ordersql.load(_TEXT, db, split="paragraph", replace=True) as corpus:
        print_line(f"Loaded {corpus.info()['documents']} model-written paragraphs into {db}.")
    # The command as it can be typed: a virtual environment's need not be on the PATH.
    program = "ordersql" if shutil.which("ordersql") else _typed_program()
    root = context.find_root().command
    for arguments in _SHOWN:
        print(f"\n$ ordersql {' '.join(arguments)}")
        root.main([*arguments, "--db", str(db)], standalone_mode=False)
    print("\nTry next:")
    for arguments in _SUGGESTED:
        typed = " ".join(f'"{word}"' if " " in word else word for word in arguments)
        print_line(f"  {program} {typed} --db {shlex.quote(str(db))}")
    print("\nThen load your own text:")
    print_line(f"  {program} load PATH")


def _typed_program() -> str:
    script = sys.argv[0]
    return f"{sys.executable} -m ordersql" if script.endswith(".py") else shlex.quote(script)


def _refuse_other_corpus(db: Path) -> None:
    if not user_path(db).exists():
        return
    with open_database(db) as database:
        sources = [Path(name).parts[-2:] for (name,) in database.rows(_SOURCES).values]
    if sources != [_TEXT.parts[-2:]]:
        raise DatabaseError(
            f"{db} holds another corpus. Give the demo a file of its own with --db."
        )
