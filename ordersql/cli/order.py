"""The order commands."""

from typing import Annotated

import typer

import ordersql
from ordersql.cli.options import DbOption, Format, FormatOption
from ordersql.cli.output import print_json, print_line, print_rows

commands = typer.Typer()
evaluate_commands = typer.Typer()


@commands.command()
def order(
    terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="Words or phrases.")],
    method: Annotated[str, typer.Option(help="How to order them.")] = "partial",
    time_limit: Annotated[float, typer.Option(min=0, help="Seconds for the search.")] = 30,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Put terms in the order that the corpus gives them.

    Example: ordersql order pupa egg adult larva
    """
    with ordersql.connect(db) as corpus:
        result = corpus.order(terms, method, time_limit=time_limit)
    if output is Format.JSON:
        print_json(result.to_dict())
    elif output is Format.CSV:
        print_rows(result.rows(), output)
    else:
        print_line(result.chain())
