"""The entry point. Each command lives in its own module and imports the core only when it runs."""

import typer

from tamp_sampler_ros.apps.cli import (
    bringup,
    demo,
    naming,
    perceiving,
    planning,
    teaching,
    training,
    viewing,
)
from tamp_sampler_ros.apps.cli.running import run_app

app = typer.Typer(
    help="Task and motion planning for two-armed robots.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (demo, planning, viewing, perceiving, naming, teaching, training, bringup):
    app.add_typer(module.app)


def main() -> None:
    """Exit with 0 when done, 1 if some input has no solution, 2 on bad input and 3 on a crash."""
    run_app(app)


if __name__ == "__main__":
    main()
