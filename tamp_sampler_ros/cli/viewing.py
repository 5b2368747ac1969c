"""Play a plan in the browser."""

import typer

app = typer.Typer()
