"""The order commands."""

import typer

commands = typer.Typer()
evaluate_commands = typer.Typer()
