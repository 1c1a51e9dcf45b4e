"""The expansion commands."""

from typing import Annotated

import typer

from ordersql.cli.options import DbOption, EncodingOption, Format, FormatOption
from ordersql.cli.output import print_json, print_line, print_rows, say
from ordersql.database import Database
from ordersql.errors import InputError
from ordersql.expansion import expand as expanding
from ordersql.expansion import explain as explaining
from ordersql.expansion import score as scoring
from ordersql.expansion.measures import (
    DEFAULT_MEASURE,
    EVALUATED_TOP,
    MEASURES,
    check_measure,
    check_measures,
)
from ordersql.rows import Rows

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
ExpansionsOption = Annotated[int, typer.Option(min=1, help="Expansions for each seed.")]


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
    explain: Annotated[
        bool, typer.Option("--explain", help="Also show the shared features and pattern matches.")
    ] = False,
    top: Annotated[int, typer.Option(min=1, help="How many of each --explain shows.")] = 10,
    measures: MeasuresOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score how strongly NARROW implies BROAD, by every measure.

    Example: ordersql score juice food
    """
    names = check_measures(measures)
    if pairs is not None and explain:
        raise typer.BadParameter("--explain takes one pair, not --pairs.")
    if pairs is not None and narrow is None:
        with Database(db) as database:
            print_rows(scoring.score_many(database, pairs, names, encoding), output)
    elif pairs is None and narrow is not None and broad is not None:
        with Database(db) as database:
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


@evaluate_commands.command()
def pairs(
    gold: Annotated[
        list[str],
        typer.Argument(metavar="GOLD...", help="Tables of narrow, broad, and label or score."),
    ],
    measures: MeasuresOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure how well the scores pick out true pairs, and their direction.

    Example: ordersql evaluate pairs pairs.csv --measure balapinc --measure hybrid
    """
    from ordersql.evaluate.pairs import evaluate_pairs

    with Database(db) as database:
        rows = evaluate_pairs(database, gold, check_measures(measures), encoding)
    _print_estimates(rows, output)


@evaluate_commands.command()
def events(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="A table of text and events.")],
    seeds: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A table of event and seed.", show_default="NAME.seeds.csv"
        ),
    ] = None,
    measures: MeasuresOption = None,
    top: ExpansionsOption = EVALUATED_TOP,
    min_mentions: Annotated[
        int, typer.Option(min=1, help="Mentions without a seed that an event needs.")
    ] = 1,
    details: Annotated[bool, typer.Option("--details", help="A row for each event.")] = False,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure how well expansions find the sentences that mention an event.

    Sentences that hold one of the event's seeds are left out. The filtered columns keep the events
    on which some measure reaches 0.1. A p-value compares a measure with balapinc.

    Example: ordersql evaluate events sentences.jsonl --seeds seeds.csv
    """
    from ordersql.evaluate.events import evaluate_events

    names = check_measures(measures)
    with Database(db) as database:
        rows = evaluate_events(database, gold, seeds, names, top, min_mentions, details, encoding)
    _print_estimates(rows, output)


@evaluate_commands.command()
def categories(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="A table of text and labels.")],
    seeds: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A table of category and seed.",
            show_default="the ten commonest labels",
        ),
    ] = None,
    measures: MeasuresOption = None,
    top: ExpansionsOption = EVALUATED_TOP,
    details: Annotated[bool, typer.Option("--details", help="A row for each category.")] = False,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure how well expanded category names sort documents into categories.

    A p-value compares a measure with the seeds alone.

    Example: ordersql evaluate categories documents.jsonl --measure balapinc
    """
    from ordersql.evaluate.categories import evaluate_categories

    names = check_measures(measures)
    with Database(db) as database:
        rows = evaluate_categories(database, gold, seeds, names, top, details, encoding)
    _print_estimates(rows, output)


def _print_estimates(rows: Rows, output: Format) -> None:
    """To fit a screen, a table shows each interval in one column, and no empty columns."""
    if output is Format.TABLE:
        columns = dict(zip(rows.columns, zip(*rows.values, strict=True), strict=True))
        shown = []
        for name, values in columns.items():
            if name.endswith("_high") or all(value is None for value in values):
                continue
            if name.endswith("_low"):
                bounds = zip(values, columns[name.removesuffix("low") + "high"], strict=True)
                spans = ("" if low is None else f"{low:.2f} to {high:.2f}" for low, high in bounds)
                shown.append(("95%", *spans))
            else:
                shown.append((name, *values))
        header, *body = zip(*shown, strict=True)
        rows = Rows(list(header), body)
    print_rows(rows, output)
