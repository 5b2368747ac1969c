"""Plan from problem files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tamp_sampler_ros.apps.cli.batch import batch_of
from tamp_sampler_ros.model.errors import InputError

if TYPE_CHECKING:
    from tamp_sampler_ros.model.plan import Plan

app = typer.Typer()


def _summary(plan: "Plan") -> str:
    if not plan.solved:
        return f"not solved: {plan.reason}"
    found = (
        f"{len(plan.keyframes)} keyframes" if plan.keyframes else f"{plan.duration:.1f} s of motion"
    )
    left = "".join(f"\n  left {each}" for each in plan.left)
    return f"{found}, found in {1000 * plan.seconds.total:.1f} ms{left}"


@app.command()
def plan(
    problems: Annotated[list[Path], typer.Argument(help="Problem files.")],
    out: Annotated[Path, typer.Option(help="Folder for the plans, each named after its problem.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same plan.")] = 0,
    timeout: Annotated[float, typer.Option(help="Seconds for each problem.")] = 10.0,
    sampler: Annotated[
        str, typer.Option(help="auto, analytic, learned, nearest, rand-data or rand.")
    ] = "auto",
    trials: Annotated[int | None, typer.Option(min=1, help="The most seeds to solve.")] = None,
    keyframes_only: Annotated[
        bool, typer.Option("--keyframes-only", help="Stop before planning the motion.")
    ] = False,
    solutions: Annotated[
        int, typer.Option(min=1, max=1000, help="Diverse plans; the second is STEM.2.json.")
    ] = 1,
) -> None:
    """Plan each problem. A bad or unsolved one does not stop the others."""
    from tamp_sampler_ros.model.files import load
    from tamp_sampler_ros.model.problem import Problem
    from tamp_sampler_ros.planning.planner import Planner
    from tamp_sampler_ros.robot.cell import Cell

    planners: dict[str, Planner] = {}

    def solve(path: Path) -> list["Plan"]:
        problem = load(Problem, path)
        try:
            if problem.cell is None:
                raise InputError("cell: name the cell file")
            if problem.cell not in planners:
                planners[problem.cell] = Planner(Cell.load(problem.cell))
            options = seed, timeout, sampler, trials, keyframes_only
            return planners[problem.cell].plans(problem, solutions, *options)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def answer(path: Path) -> bool:
        results = solve(path)
        for number, result in enumerate(results, 1):
            print(f"{batch.write(result, path, number).stem}: {_summary(result)}")
        return results[0].solved

    with batch_of(problems, out, "plan", solutions) as batch:
        raise typer.Exit(batch.answer_each(answer))


@app.command("compile")
def compile_kernels() -> None:
    """Compile the kernels now, so that no later command or node waits for that."""
    from tamp_sampler_ros.execution.loop.views import ViewPlanner
    from tamp_sampler_ros.paths import config_path
    from tamp_sampler_ros.perception.mapping import occupancy
    from tamp_sampler_ros.perception.perceiver import warm_up
    from tamp_sampler_ros.planning.planner import Planner
    from tamp_sampler_ros.robot.cell import Cell

    print("Compiling the kernels; the first time takes about two minutes.")
    cell = Cell.load(config_path("cells", "dual_panda_cameras.yaml"))
    Planner(Cell.load(config_path("cells", "dual_panda.yaml")))
    ViewPlanner(Planner(cell).robot)
    occupancy.warm_up(cell)
    warm_up()
