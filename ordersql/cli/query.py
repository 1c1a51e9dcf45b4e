"""The commands that look into a corpus."""

import sys
from typing import Annotated

import duckdb
import typer

import ordersql
from ordersql.api.opening import open_database
from ordersql.api.queries import Queries
from ordersql.cli.options import DbOption, Format, FormatOption
from ordersql.cli.output import print_line, print_rows, say
from ordersql.store.engine import translate
from ordersql.support.rows import Rows

commands = typer.Typer()


@commands.command()
def sql(
    query: Annotated[str, typer.Argument(help="The SQL, or - to read it from standard input.")],
    write: Annotated[
        bool, typer.Option("--write", help="Open the file for writing, to keep your own tables.")
    ] = False,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Run SQL with the macros in scope. Unlike other commands, it can reach any file.

    \b
    Example: ordersql sql "from precedence(['egg', 'larva', 'pupa'])"
    """
    query = sys.stdin.read() if query == "-" else query
    if write:  # opening may convert an old file, which a typing mistake should not
        try:
            duckdb.extract_statements(query)
        except duckdb.Error as error:
            raise ordersql.InputError(str(error)) from error
    with open_database(db, write=write, trusted=True) as database:
        if not write and database.macros_are_current:
            # A table made in memory would vanish unnoticed; made in the file, it is refused.
            database.run("use corpus")
        try:
            rows = database.rows(query)
        except ordersql.DatabaseError as error:
            if not isinstance(error.__cause__, duckdb.Error):
                raise
            message = str(translate(error.__cause__, whole=True))
            hint = " Add --write to change the file." if "read-only mode" in message else ""
            raise ordersql.InputError(message + hint) from error
    if rows.values or rows.columns not in ([], ["Count"], ["Success"]):
        print_rows(rows, output)


@commands.command()
def info(
    name: Annotated[
        str | None, typer.Argument(help="A macro or view, to see all of its help.")
    ] = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show a corpus's sizes, settings and macros.

    \b
    Example: ordersql info balapinc
    """
    with Queries(db) as corpus:
        found = corpus.info()
    if name:
        _print_help(found.help, name, output)
    elif output is Format.TABLE:
        print_rows(Rows(["corpus", ""], list(found.shown_facts())), output)
        print_line()
        summaries = [(name, kind, text.partition("\n")[0]) for name, kind, text in found.help[1]]
        print_rows(Rows(found.help.columns, summaries), output)
    else:
        row = found.facts | ({"macros": found.help.records()} if output is Format.JSON else {})
        print_rows(Rows(list(row), [tuple(row.values())]), output)
    if not found.macros_are_current:
        say("This file's macros come from another release. `ordersql refresh` updates them.")


def _print_help(stored: Rows, name: str, output: Format) -> None:
    matches = [row for row in stored.values if row[0] == name.lower()]
    if not matches:
        raise ordersql.InputError(
            f"There is no macro or view '{name}'. `ordersql info` lists them."
        )
    if output is not Format.TABLE:
        print_rows(Rows(stored.columns, matches), output)
        return
    for *_, text in matches:
        for line in text.splitlines():
            print_line(line)
