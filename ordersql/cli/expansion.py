"""The expansion commands."""

import typer

commands = typer.Typer()
evaluate_commands = typer.Typer()
