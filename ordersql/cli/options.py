"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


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
    Path | None, typer.Option(metavar="FILE", help="Also draw the result, to a .png or .svg file.")
]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
MemoryOption = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="For all local processes together.", show_default="4GB"),
]
