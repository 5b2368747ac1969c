"""Run a command, and end with 2 and its cause on bad input."""

import sys
from collections.abc import Callable

import typer

from tamp_sampler_ros.model.errors import InputError


def run_app(app: typer.Typer) -> None:
    """A node that dies or never answers is reported without a traceback too, and ends it with 1."""
    try:
        app()
    except (InputError, ChildProcessError, TimeoutError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


def run_command(command: Callable[..., None]) -> None:
    """For a module that is one command."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(command)
    run_app(app)
