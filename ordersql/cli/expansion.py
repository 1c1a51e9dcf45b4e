"""The expansion commands."""

from typing import Annotated

import typer

from ordersql.api.opening import open_database
from ordersql.cli.options import (
    DbOption,
    EncodingOption,
    Format,
    FormatOption,
    MeasureOption,
    MeasuresOption,
    PlotOption,
)
from ordersql.cli.output import print_json, print_line, print_rows, say
from ordersql.expansion import expand as expanding
from ordersql.expansion import explain as explaining
from ordersql.expansion import score as scoring
from ordersql.expansion.measures import (
    DEFAULT_MEASURE,
    check_measures,
)
from ordersql.support.rows import Rows

commands = typer.Typer()


@commands.command()
def expand(
    seeds: Annotated[list[str], typer.Argument(metavar="SEED", help="Their scores add up.")],
    measure: MeasureOption = DEFAULT_MEASURE,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many terms to list.")] = 20,
    broader: Annotated[
        bool, typer.Option("--broader", help="List the terms that SEED implies.")
    ] = False,
    plot: PlotOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the terms that imply SEED, as juice implies food.

    \b
    Example: ordersql expand food --top 5
    """
    with open_database(db) as database:
        rows = expanding.expand(database, seeds, measure, top, broader)
        print_rows(rows, output)
        if not rows.values:
            say("No other term shares a feature with this one. Load more text.")
        elif plot:
            from ordersql.plot.expansion import plot_expansion

            plot_expansion(database, seeds, [term for term, _ in rows.values], measure).saved(plot)


@commands.command()
def score(
    narrow: Annotated[str | None, typer.Argument(metavar="NARROW")] = None,
    broad: Annotated[str | None, typer.Argument(metavar="BROAD")] = None,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A table with columns narrow and broad; - for stdin."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also show the shared features and pattern matches.")
    ] = False,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many of each --explain shows.")
    ] = 10,
    measures: MeasuresOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score how strongly NARROW implies BROAD, by every measure.

    \b
    Example: ordersql score juice food
    """
    names = check_measures(measures)
    if pairs is not None and explain:
        raise typer.BadParameter("--explain takes one pair, not --pairs.")
    if pairs is not None and narrow is None:
        with open_database(db) as database:
            print_rows(scoring.score_many(database, pairs, names, encoding), output)
    elif pairs is None and narrow is not None and broad is not None:
        with open_database(db) as database:
            if explain:
                _print_explanation(explaining.explain(database, narrow, broad, names, top), output)
            else:
                print_rows(scoring.score_one(database, narrow, broad, names), output)
    else:
        raise typer.BadParameter("give NARROW and BROAD, or --pairs FILE.")


def _print_explanation(explanation: explaining.Explanation[Rows], output: Format) -> None:
    scores, features, matches, signals = explanation
    if output is Format.JSON:
        parts = {"features": features, "matches": matches, "signals": signals}
        print_json([scores.records()[0] | {name: rows.records() for name, rows in parts.items()}])
        return
    print_rows(scores, output)
    for title, rows in (
        ("Shared features, and their shares of the scores", features),
        ("Pattern matches", matches),
        ("Parts of the log odds of hybrid's two routes", signals),
    ):
        print_line()
        if output is Format.TABLE:
            print_line(f"{title}:" if rows.values else f"{title}: none.")
        if rows.values or output is Format.CSV:
            print_rows(rows, output)
