"""The command that finds sequences."""

from __future__ import annotations

from typing import Annotated

import typer

from ordersql.api.queries import Queries
from ordersql.api.sequences import TOP_SEQUENCES
from ordersql.cli.options import DbOption, Format, FormatOption, PlotOption, WhereOption
from ordersql.cli.order import print_explanation, say_doubts
from ordersql.cli.output import print_json, print_line, print_rows, say
from ordersql.order.sequences.result import SequenceResult
from ordersql.support.rows import Rows

commands = typer.Typer()


@commands.command()
def sequence(
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM", help="Members of the sequence; none lists the corpus's."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="With no terms: how many.", show_default=str(TOP_SEQUENCES)
        ),
    ] = None,
    where: WhereOption = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each link's support and quotations.")
    ] = False,
    plot: PlotOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find the rest of a sequence, or the sequences of the whole corpus.

    \b
    Example: ordersql sequence egg larva
    """
    if not terms:
        if plot:
            raise typer.BadParameter("--plot needs a term of the sequence to draw.")
        with Queries(db) as corpus:
            _print_sequences(corpus._sequence_rows(top or TOP_SEQUENCES, where), output, explain)
        return
    if top:
        raise typer.BadParameter("--top applies only with no terms.")
    with Queries(db) as corpus:
        result = corpus.sequence(terms, where=where, explain=explain)
    if output is Format.JSON:
        print_json(result.to_dict())
    else:
        if output is Format.CSV:
            print_rows(result.member_rows(), output)
        else:
            _print_members(result)
            if explain:
                print_explanation(result)
        say_doubts(result, explained=explain, has_first=False)
    if plot:
        result.plot(plot)


def _print_members(result: SequenceResult) -> None:
    """Members mostly share a quotation, so each is printed once, under a number."""
    quotations = list(dict.fromkeys(m.quotation for m in result.members if m.quotation))
    rows = [
        (term, confidence, str(quotations.index(quotation) + 1) if quotation else "given")
        for term, confidence, quotation in result.members
    ]
    print_line(result.chain())
    print_line(result.summary())
    print_line()
    print_rows(Rows(["member", "confidence", "quotation"], list(rows)), Format.TABLE)
    print_line()
    for number, quotation in enumerate(quotations, 1):
        print_line(f"{number}. [{quotation.place}] {quotation.text}")
    for other in result.others:
        print_line(f"Also in: {', '.join(other)}")


def _print_sequences(rows: Rows, output: Format, explain: bool) -> None:
    if output is not Format.TABLE:
        print_rows(rows, output)
    else:
        for number, (order, score, _, _, page, heading, text) in enumerate(rows.values, 1):
            print_line(f"{number:2}. {' < '.join(order)}")
            print_line(f"    {score:.2f} [{page}{f': {heading}' if heading else ''}]")
            if explain:
                print_line(f"    {text}")
    if not rows.values:
        say("The text shows no sequence. `ordersql order TERM...` orders terms of your own.")
