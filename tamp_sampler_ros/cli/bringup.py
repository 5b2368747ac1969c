"""Set up and check a real robot."""

import typer

app = typer.Typer()
