"""The `ordersql` command."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

import ordersql
from ordersql.cli import (
    columns,
    demo,
    evaluate,
    expansion,
    export,
    load,
    order,
    query,
    search,
    sequence,
)
from ordersql.cli.output import say
from ordersql.support.progress import log

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for module in (demo, load, order, sequence, columns, search, expansion, export, query):
    app.add_typer(module.commands)
app.add_typer(evaluate.commands, name="evaluate")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ordersql {ordersql.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Find the order of terms, and which terms imply which, in your own text.

    \b
    Example: ordersql demo
    """


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle, they would spin beside DuckDB's
    log.addHandler(_Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            app(prog_name="ordersql")
        finally:
            sys.stdout.flush()
            gc.freeze()  # spares a last collection, which is a twentieth of a short command
    except ordersql.OrderSQLError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        # What could not be written is still buffered, and Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has what it wanted
            place = error.filename or "The output is incomplete"
            say(f"Error: {place}: {error.strerror or error}.")
        sys.exit(1)
