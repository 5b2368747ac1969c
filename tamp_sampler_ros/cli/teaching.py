"""Teach, learn and reproduce tasks."""

import typer

app = typer.Typer()
