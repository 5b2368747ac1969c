"""Turn camera frames into scenes."""

import typer

app = typer.Typer()
