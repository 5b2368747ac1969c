"""Plan from problem files."""

import typer

app = typer.Typer()
