"""The commands that measure the methods against gold data."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ordersql.api.opening import open_database
from ordersql.api.order import TIME_LIMIT
from ordersql.api.queries import Queries
from ordersql.cli.options import (
    DbOption,
    EncodingOption,
    Format,
    FormatOption,
    MeasuresOption,
    PlotOption,
)
from ordersql.cli.order import Method, TimeLimitOption
from ordersql.cli.output import print_rows, say
from ordersql.expansion.measures import EVALUATED_TOP, check_measures
from ordersql.support.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)

ExpansionsOption = Annotated[
    int, typer.Option(min=1, metavar="N", help="Expansions for each seed.")
]


@commands.callback()
def _evaluate() -> None:
    """Measure the methods against gold data.

    \b
    Example: ordersql evaluate order --help
    """


@commands.command()
def order(
    gold: Annotated[
        str, typer.Argument(metavar="GOLD", help="A table of sequence_id, rank, term.")
    ],
    methods: Annotated[
        list[Method] | None,
        typer.Option("--method", help="A method to score; may be repeated.", show_default="all"),
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Print a row for each sequence and method.")
    ] = False,
    time_limit: TimeLimitOption = TIME_LIMIT,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="For the shuffles and the intervals.")
    ] = 0,
    plot: PlotOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score order methods on gold sequences.

    \b
    Example: ordersql evaluate order data/order/rubens_table1.csv --method runs
    """
    with Queries(db) as corpus:
        frame = corpus.evaluate_order(
            gold,
            [method.value for method in methods or Method],
            details=details,
            time_limit=time_limit,
            seed=seed,
            encoding=encoding,
        )
    rows = _rows_of(frame)
    print_rows(_by_figure(frame) if output is Format.TABLE and not details else rows, output)
    if not details and frame["refused"].any():
        say("Refusals count as wrong. --details gives the reason for each.")
    _draw(rows, plot)


@commands.command()
def sequence(
    gold: Annotated[
        str, typer.Argument(metavar="GOLD", help="A table of sequence_id, rank, term.")
    ],
    details: Annotated[
        bool, typer.Option("--details", help="Print a row for each sequence.")
    ] = False,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="For the choice of the two neighbours.")
    ] = 0,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score how well two neighbours find the rest of a gold sequence.

    \b
    Example: ordersql evaluate sequence data/order/rubens_table1.csv
    """
    with Queries(db) as corpus:
        frame = corpus.evaluate_sequence(gold, details=details, seed=seed, encoding=encoding)
    print_rows(_rows_of(frame), output)


@commands.command()
def retrieval(
    queries: Annotated[
        str, typer.Argument(metavar="QUERIES", help="TREC topics, or a table of id and text.")
    ],
    qrels: Annotated[
        str,
        typer.Argument(metavar="QRELS", help="TREC qrels, or a table of query, doc, relevance."),
    ],
    synonyms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also score these rules, in Solr's format.")
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Print a row for each search and query.")
    ] = False,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score search on judged queries, with and without expansion.

    \b
    Example: ordersql evaluate retrieval queries.tsv qrels.txt
    """
    from ordersql.evaluate.judged import evaluate_retrieval

    with open_database(db) as database:
        print_rows(
            evaluate_retrieval(database, queries, qrels, synonyms, details, encoding), output
        )


def _rows_of(frame: pd.DataFrame) -> Rows:
    cells = frame.astype(object).where(frame.notna(), None)
    return Rows(list(frame.columns), list(cells.itertuples(index=False, name=None)))


def _by_figure(summary: pd.DataFrame) -> Rows:
    """A column a method, as in the paper. An interval goes under its figure."""
    rows = []
    for name in summary.columns[1:]:
        if name.endswith("_low"):
            bounds = zip(summary[name], summary[name.replace("_low", "_high")], strict=True)
            rows.append(("  95%", *(f"{low:.2f} {high:.2f}" for low, high in bounds)))
        elif not name.endswith("_high"):
            style = "d" if summary[name].dtype.kind == "i" else ".3f"
            rows.append((name, *(format(v, style).replace("nan", "") for v in summary[name])))
    return Rows(["figure", *summary["method"]], list(rows))


@commands.command()
def pairs(
    gold: Annotated[
        list[str],
        typer.Argument(metavar="GOLD", help="Tables of narrow, broad, and label or score."),
    ],
    measures: MeasuresOption = None,
    plot: PlotOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score measures on labelled pairs.

    \b
    Example: ordersql evaluate pairs pairs.csv --measure balapinc --measure hybrid
    """
    from ordersql.evaluate.pairs import evaluate_pairs

    with open_database(db) as database:
        rows = evaluate_pairs(database, gold, check_measures(measures), encoding)
    _report(rows, output, plot)


@commands.command()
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
        int, typer.Option(min=1, metavar="N", help="Mentions without a seed that an event needs.")
    ] = 1,
    details: Annotated[bool, typer.Option("--details", help="A row for each event.")] = False,
    plot: PlotOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score expansions at finding the mentions of events.

    Sentences that hold one of the event's seeds are left out. The filtered columns keep the events
    on which some measure reaches 0.1. A p-value compares a measure with balapinc.

    \b
    Example: ordersql evaluate events sentences.jsonl --seeds seeds.csv
    """
    from ordersql.evaluate.events import evaluate_events

    names = check_measures(measures)
    with open_database(db) as database:
        rows = evaluate_events(database, gold, seeds, names, top, min_mentions, details, encoding)
    _report(rows, output, plot)


@commands.command()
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
    plot: PlotOption = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Score expansions at sorting documents into categories.

    A p-value compares a measure with the seeds alone.

    \b
    Example: ordersql evaluate categories documents.jsonl --measure balapinc
    """
    from ordersql.evaluate.categories import evaluate_categories

    names = check_measures(measures)
    with open_database(db) as database:
        rows = evaluate_categories(database, gold, seeds, names, top, details, encoding)
    _report(rows, output, plot)


def _report(rows: Rows, output: Format, plot: Path | None) -> None:
    print_rows(_compact(rows) if output is Format.TABLE else rows, output)
    _draw(rows, plot)


def _compact(rows: Rows) -> Rows:
    """To fit a screen, a table shows each interval in one column, and no empty columns."""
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
    return Rows(list(header), body)


def _draw(rows: Rows, path: Path | None) -> None:
    if path:
        from ordersql.plot.evaluation import plot_evaluation

        plot_evaluation(rows.records()).saved(path)
