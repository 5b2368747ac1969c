"""Play a plan in the browser."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()


@app.command()
def view(
    problem: Annotated[Path, typer.Argument(help="A problem file.")],
    plan: Annotated[
        Path | None, typer.Argument(help="Its plan. Without one, the problem is planned now.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65000, help="On localhost; if it is taken, the next one.")
    ] = 8080,
) -> None:
    """Play a plan in the browser, or show what collides where planning failed."""
    from tamp_sampler_ros.apps.viewer.page import Page, summary
    from tamp_sampler_ros.apps.viewer.playback import Playback
    from tamp_sampler_ros.model.files import load
    from tamp_sampler_ros.model.plan import Plan
    from tamp_sampler_ros.model.problem import Problem
    from tamp_sampler_ros.robot.cell import Cell

    posed, result = load(Problem, problem), load(Plan, plan) if plan else None
    if posed.cell is None:
        raise InputError(f"{problem}: cell: name the cell file")
    cell = Cell.load(posed.cell)
    try:
        if result is None:
            from tamp_sampler_ros.planning.planner import Planner

            result = Planner(cell).plan(posed)
        page = Page(Playback(cell, posed, result), port)
    except InputError as error:
        raise InputError(
            f"{plan} with {problem}: {error}" if plan else f"{problem}: {error}"
        ) from None
    with closing(page), suppress(KeyboardInterrupt):
        print(*summary(result), f"Open {page.url} in a browser. Ctrl-C ends.", sep="\n", flush=True)
        page.run()
