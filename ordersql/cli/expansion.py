"""The expansion commands."""

from typing import Annotated

import typer

from ordersql.cli.options import DbOption, EncodingOption, Format, FormatOption
from ordersql.cli.output import print_rows, say
from ordersql.database import Database
from ordersql.errors import InputError
from ordersql.expansion import expand as expanding
from ordersql.expansion import score as scoring
from ordersql.expansion.measures import DEFAULT_MEASURE, MEASURES, check_measure, check_measures

commands = typer.Typer()
evaluate_commands = typer.Typer()


def _measure(name: str) -> str:
    try:
        return check_measure(name)
    except InputError as error:
        raise typer.BadParameter(str(error)) from error


MeasureOption = Annotated[
    str, typer.Option(parser=_measure, metavar="NAME", help=f"One of {', '.join(MEASURES)}.")
]
MeasuresOption = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        parser=_measure,
        metavar="NAME",
        help=f"Only this measure; may be repeated. One of {', '.join(MEASURES)}.",
        show_default="all",
    ),
]


@commands.command()
def expand(
    seeds: Annotated[list[str], typer.Argument(metavar="SEED...", help="Their scores add up.")],
    measure: MeasureOption = DEFAULT_MEASURE,
    top: Annotated[int, typer.Option(min=1, help="How many terms to list.")] = 20,
    broader: Annotated[
        bool, typer.Option("--broader", help="List the terms that SEED implies.")
    ] = False,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the terms that imply SEED, as juice implies food.

    Example: ordersql expand food --top 5
    """
    with Database(db) as database:
        rows = expanding.expand(database, seeds, measure, top, broader)
    print_rows(rows, output)
    if not rows.values:
        say("No other term shares a feature with this one. Load more text.")


@commands.command()
def score(
    narrow: Annotated[str | None, typer.Argument(metavar="[NARROW]")] = None,
    broad: Annotated[str | None, typer.Argument(metavar="[BROAD]")] = None,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A table with columns narrow and broad; - for stdin."),
    ] = None,
    measures: MeasuresOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score how strongly NARROW implies BROAD, by every measure.

    Example: ordersql score juice food
    """
    names = check_measures(measures)
    if pairs is not None and narrow is None:
        with Database(db) as database:
            print_rows(scoring.score_many(database, pairs, names, encoding), output)
    elif pairs is None and narrow is not None and broad is not None:
        with Database(db) as database:
            print_rows(scoring.score_one(database, narrow, broad, names), output)
    else:
        raise typer.BadParameter("give NARROW and BROAD, or --pairs FILE.")
