"""The columns command."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Annotated, Any

import typer

import ordersql
from ordersql.cli.options import DbOption, EncodingOption, Format, FormatOption
from ordersql.cli.output import print_line, print_rows, say
from ordersql.support.rows import Rows
from ordersql.support.wording import listed

commands = typer.Typer()


@commands.command()
def columns(
    table: Annotated[
        str, typer.Argument(metavar="TABLE", help="A CSV, Excel, Parquet or JSON file; - is stdin.")
    ],
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Try only this column; may be repeated."),
    ] = None,
    first: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=LABEL", help="The end that comes first; may be repeated."),
    ] = None,
    output_file: Annotated[
        Path | None,
        typer.Option(
            "--output", metavar="FILE", help="Write the table with ranks: .csv, .parquet or .xlsx."
        ),
    ] = None,
    encoding: EncodingOption = None,
    db: DbOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find the order of each text column of a table, or say why it has none.

    \b
    Example: ordersql columns data/survey.csv --output ranked.csv
    """
    if not all("=" in pair for pair in first or ()):
        raise typer.BadParameter("write --first as COLUMN=LABEL, such as size=small.")
    starts = dict(pair.split("=", 1) for pair in first or ())
    report = ordersql.columns(
        table, db, column=column, first=starts, output=output_file, encoding=encoding
    )
    rows = Rows(
        list(report.columns), [tuple(map(_or_none, row)) for row in report.to_numpy().tolist()]
    )
    if output is Format.TABLE:
        for row in rows.records():
            _print_column(row)
    else:
        print_rows(rows, output)
    if not rows.values:
        say("The table has no text column.")


def _or_none(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value


def _print_column(row: dict[str, Any]) -> None:
    """Two lines a column: orders and reasons are too long to stand side by side."""
    print_line(f"{row['column']}: {' < '.join(row['order']) if row['order'] else 'no order'}")
    notes = [row["reason"]] if row["reason"] else []
    if row["confidence"] is not None:
        notes.append(f"Confidence {row['confidence']:.2f}, from {' and '.join(row['basis'])}.")
    if row["non_answers"]:
        notes.append(f"Not ranked: {listed(row['non_answers'])}.")
    print_line(f"  {' '.join(notes)}")
