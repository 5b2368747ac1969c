"""Teach, learn and reproduce tasks."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tamp_sampler_ros.apps.cli.batch import batch_of
from tamp_sampler_ros.model.errors import InputError

if TYPE_CHECKING:
    from tamp_sampler_ros.model.reproduction import Reproduction

app = typer.Typer()


class Several(StrEnum):
    ask = "ask"
    any = "any"
    repeat = "repeat"


SeveralOption = Annotated[
    Several | None,
    typer.Option(help="If several choices fit: list them, take any, or repeat until none is left."),
]


@app.command()
def teach(
    demonstration: Annotated[Path, typer.Argument(help="The file to record; it must be new.")],
    arm: Annotated[str | None, typer.Option(help="The arm whose gripper is worked.")] = None,
    cell: Annotated[Path | None, typer.Option(help="The cell file, as for the nodes.")] = None,
    controllers: Annotated[Path | None, typer.Option(help="As for the planner node.")] = None,
    interface: Annotated[str | None, typer.Option(help="topics or actions, likewise.")] = None,
    namespace: Annotated[str, typer.Option(help="The nodes' namespace.")] = "/",
) -> None:
    """Record a demonstration through the running reproduction node. It needs ROS."""
    from importlib.util import find_spec

    if find_spec("rclpy") is None:
        raise InputError("teach needs ROS 2: source it, or run `make setup`")
    from tamp_sampler_ros.model.schema import parse
    from tamp_sampler_ros.ros.control.transport import RobotSettings
    from tamp_sampler_ros.ros.nodes import teach_terminal

    options = {"cell": cell, "controllers": controllers, "interface": interface}
    settings = parse(RobotSettings, {k: str(v) for k, v in options.items() if v}, "options")
    teach_terminal.teach(demonstration, settings, arm, namespace)


@app.command()
def learn(
    demonstrations: Annotated[list[Path], typer.Argument(help="Demonstrations of one task.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The task file to write.")],
    several: SeveralOption = None,
) -> None:
    """Learn a task, and print its rule and what the demonstrations leave undecided."""
    from tamp_sampler_ros.teaching.learning import learn_files

    print(learn_files(demonstrations, out, several.value if several else None))


def _print_stages(result: "Reproduction") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("slot", *result.candidates)
    for slot in result.candidates["unary"]:
        left = (", ".join(stage[slot]) or "none" for stage in result.candidates.values())
        table.add_row(Text(slot), *map(Text, left))
    Console().print(table)


@app.command()
def reproduce(
    task: Annotated[Path, typer.Argument(help="The task file.")],
    scenes: Annotated[list[Path], typer.Argument(help="Scene or problem files.")],
    out: Annotated[Path, typer.Option(help="Folder for the results, each named after its scene.")],
    several: SeveralOption = None,
    stages: Annotated[
        bool, typer.Option("--stages", help="Show what each stage of the filter left.")
    ] = False,
) -> None:
    """Choose the task's objects in each scene, and compute the end-effector poses."""
    from tamp_sampler_ros.model.files import load, read_yaml
    from tamp_sampler_ros.model.scene import Scene
    from tamp_sampler_ros.model.schema import parse
    from tamp_sampler_ros.model.task import Task
    from tamp_sampler_ros.teaching import reproduction

    def answer(path: Path) -> bool:
        data = read_yaml(path, Scene)
        if isinstance(data, dict):  # a problem or a world file has a scene in it
            others = "cell", "start", "goals", "keyframes", "camera"
            data = {k: v for k, v in data.items() if k not in others}
        scene = parse(Scene, data, str(path), path.parent)
        try:
            result = reproduction.reproduce(lesson, scene, several.value if several else None)
        except InputError as error:
            raise InputError(f"{task} in {path}: {error}") from None
        batch.write(result, path)
        print(
            f"{path.stem}: {result.status}: {result.reason or f'{len(result.keyframes)} keyframes'}"
        )
        for match in result.matches:
            print("  " + ", ".join(f"{slot} = {name}" for slot, name in match.objects.items()))
        if result.more:
            print("  and more")
        if stages:
            _print_stages(result)
        return result.status == "ok"

    with batch_of(scenes, out, "reproduction") as batch:
        lesson = load(Task, task)
        raise typer.Exit(batch.answer_each(answer))
