"""The order commands."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from ordersql.api.no_corpus import open_for_ordering
from ordersql.api.order import TIME_LIMIT
from ordersql.cli.options import (
    DbOption,
    EncodingOption,
    Format,
    PlotOption,
    WhereOption,
)
from ordersql.cli.output import print_json, print_line, print_rows, say
from ordersql.order.enum_type import create_enum
from ordersql.order.result import SURE_DIRECTION, OrderResult
from ordersql.support.rows import Rows

commands = typer.Typer()

_WHOLE_FROM = 1000
_TYPE_NAME = "ordered_terms"


class Method(StrEnum):
    RUNS = "runs"
    TOTAL = "total"
    PARTIAL = "partial"
    KEMENY = "kemeny"
    NGD = "ngd"
    NGD_MIN = "ngd-min"


class OrderFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    SQL = "sql"


TimeLimitOption = Annotated[
    float,
    typer.Option(min=0, metavar="SECONDS", help="Then the search gives its best order so far."),
]


@commands.command()
def order(
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM", help="Words or phrases; - reads them from stdin."),
    ] = None,
    terms_file: Annotated[
        str | None,
        typer.Option(
            "--terms", metavar="FILE", help="Read terms from here, one a line; - is stdin."
        ),
    ] = None,
    method: Annotated[Method, typer.Option(help="How to order them.")] = Method.RUNS,
    first: Annotated[str | None, typer.Option(metavar="TERM", help="Put this term first.")] = None,
    where: WhereOption = None,
    time_limit: TimeLimitOption = TIME_LIMIT,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each link's support, cycles and quotations.")
    ] = False,
    plot: PlotOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: Annotated[
        OrderFormat, typer.Option("--format", help="How to print the result; sql is an ENUM.")
    ] = OrderFormat.TABLE,
    type_name: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of the ENUM.", show_default=_TYPE_NAME),
    ] = None,
) -> None:
    """Put terms in the order that the corpus gives them.

    \b
    Example: ordersql order pupa egg adult larva --explain
    """
    if terms == ["-"] and terms_file is None:
        terms, terms_file = None, "-"
    if terms_file is not None:
        from ordersql.read.terms import read_terms

        terms = [*(terms or []), *read_terms(terms_file, encoding=encoding)]
    if terms is None:
        raise typer.BadParameter("give the terms to order, or --terms FILE.")
    if type_name is not None and output is not OrderFormat.SQL:
        raise typer.BadParameter("--type-name needs --format sql.")
    with open_for_ordering(db) as corpus:
        result = corpus.order(
            terms, method.value, first=first, where=where, time_limit=time_limit, explain=explain
        )
    if output is OrderFormat.JSON:
        print_json(result.to_dict())
    elif output is OrderFormat.CSV:
        print_rows(result.rows(), Format.CSV)
    elif output is OrderFormat.SQL:
        print(create_enum(_TYPE_NAME if type_name is None else type_name, result.order))
        say(result.summary())
    else:
        print_line(result.chain())
        print_line(result.summary())
        if explain:
            print_explanation(result)
    if output is not OrderFormat.JSON:
        say_doubts(result, explained=explain)
    if plot:
        result.plot(plot)


def say_doubts(result: OrderResult, *, explained: bool, has_first: bool = True) -> None:
    for warning in result.warnings():
        say(warning)
    if result.direction_confidence < SURE_DIRECTION:
        say(f"The direction is doubtful{': fix it with --first TERM' * has_first}.")
    if result.cycles and result.method != Method.RUNS and not explained:
        say("The pairwise counts form cycles: see them with --explain.")


def _weight(value: float) -> str:
    """13,090 or 2.5: a decimal is shown only where it matters."""
    return f"{value:,.{int(value < _WHOLE_FROM)}f}".removesuffix(".0")


def print_explanation(result: OrderResult) -> None:
    kinds = [kind for kind in result.links[0].runs if any(any(k.runs[kind]) for k in result.links)]
    rows = [
        (
            f"{link.earlier} {link.sign} {link.later}",
            link.strength,
            f"{link.forward:,} : {link.backward:,}",
            *(" : ".join(map(_weight, link.runs[kind])) for kind in kinds),
        )
        for link in result.links
    ]
    print_line()
    print_rows(Rows(["link", "strength", "documents", *kinds], list(rows)), Format.TABLE)
    print_line("Counts are for : against.")
    for cycle in result.cycles:
        print_line(f"Cycle: {' < '.join([*cycle, cycle[0]])}")
    for link in result.links:
        print_line()
        print_line(f"{link.earlier} {link.sign} {link.later}")
        for quotation in link.quotations:
            print_line(f"  [{quotation.place}] {quotation.text}")
        if not link.quotations:
            print_line("  No document holds both; their places follow from the other terms.")
