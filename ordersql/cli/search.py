"""The search command."""

from typing import Annotated

import typer

from ordersql.api.opening import open_database
from ordersql.cli.options import DbOption, Format, FormatOption, WhereOption
from ordersql.cli.output import print_json, print_line, print_rows
from ordersql.search.search import search as find
from ordersql.support.rows import Rows

commands = typer.Typer()

_SHOWN_TERMS = 8


@commands.command()
def search(
    query: Annotated[
        list[str], typer.Argument(metavar="QUERY", help='Words, and "phrases in double quotes".')
    ],
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many documents.")] = 10,
    expand: Annotated[
        bool, typer.Option(help="Add related terms, and let like documents raise each other.")
    ] = True,
    where: WhereOption = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show every added term.")] = False,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find the documents that best match a query.

    \b
    Example: ordersql search fruit --top 3
    """
    with open_database(db) as database:
        documents, added = find(database, " ".join(query), top, expand, where or ())
    if output is Format.JSON:
        print_json({"documents": documents.records(), "added": added.records()})
    elif output is Format.CSV:
        print_rows(documents, output)
    elif documents.values:
        rows = [(name, score, snippet) for name, _, score, snippet in documents.values]
        print_rows(Rows(["id", "score", "snippet"], list(rows)), output)
        if shown := added.values[: None if explain else _SHOWN_TERMS]:
            print_line()
            print_rows(Rows(["added", *added.columns[1:]], shown), output)
        if len(shown) < len(added.values):
            print_line(f"… and {len(added.values) - len(shown)} more; --explain shows them.")
