"""Run the whole chain in the embedded simulator."""

import typer

app = typer.Typer()
