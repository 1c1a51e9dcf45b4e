"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ordersql.errors import InputError
from ordersql.expansion.measures import MEASURES, check_measure


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def _measure(name: str) -> str:
    try:
        return check_measure(name)
    except InputError as error:
        raise typer.BadParameter(str(error)) from error


def _drawable(path: Path | None) -> Path | None:
    """A missing matplotlib or a wrong suffix is reported before the work, not after it."""
    if path is None:
        return None
    from ordersql.plot.picture import check_path

    return check_path(path)


DbOption = Annotated[
    Path | None,
    typer.Option(
        "--db",
        envvar="ORDERSQL_DB",
        metavar="PATH",
        help="The database file.",
        show_default="corpus.duckdb",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of input files, such as cp1252.", show_default="UTF-8"),
]
PlotOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", callback=_drawable, help="Also draw the result, to a .png or .svg file."
    ),
]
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
WorkersOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many cores to use.", show_default="all")
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
MemoryOption = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="For all local processes together.", show_default="4GB"),
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILTER",
        help="Read only documents that match, as in 'year>=2020'; may be repeated.",
    ),
]
