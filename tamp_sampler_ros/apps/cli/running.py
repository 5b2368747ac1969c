"""Run a command, so that bad input and a crash each end with a status of their own."""

import sys
import traceback
from collections.abc import Callable

import typer

from tamp_sampler_ros.model.errors import InputError

BAD_INPUT, CRASH = 2, 3


def run_app(app: typer.Typer) -> None:
    """A node that dies or never answers is a crash too, but is reported without a traceback."""
    try:
        app()
    except (InputError, ChildProcessError, TimeoutError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else CRASH)
    except SystemExit as end:
        if isinstance(end.__context__, typer.Abort | OSError):  # Typer's 1, for a broken stream
            traceback.print_exception(end.__context__)
            sys.exit(CRASH)
        raise
    except Exception:  # left alone, Python would exit with 1, which says that there is no solution
        traceback.print_exc()
        sys.exit(CRASH)


def run_command(command: Callable[..., None]) -> None:
    """For a module that is one command."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(command)
    run_app(app)
