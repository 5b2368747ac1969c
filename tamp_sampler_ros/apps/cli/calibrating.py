"""Find where the cameras are."""

from enum import StrEnum
from math import degrees
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tamp_sampler_ros.apps.cli.results import spare_inputs
from tamp_sampler_ros.model.errors import InputError

if TYPE_CHECKING:
    from tamp_sampler_ros.model.pose import Array
    from tamp_sampler_ros.perception.calibration.whole_cell import CellCalibration

app = typer.Typer()
CALIBRATED = "calibrated_cell.yaml"


class MatchedMeshes(StrEnum):
    best = "best"
    visual = "visual"
    collision = "collision"


def _tell_move(what: str, before: "Array", after: "Array") -> None:
    from tamp_sampler_ros.model.pose import separation

    metres, radians = separation(before, after)
    typer.echo(f"{what} moves by {metres * 1000:.1f} mm and {degrees(radians):.2f}°")


def _tell(done: "CellCalibration", guesses: "dict[str, Array]") -> None:
    for name, guess in guesses.items():
        prefix = f"camera {name}: " if name else ""
        if not (result := done.results.get(name)):
            typer.echo(f"{prefix}no calibration: {done.failures[name]}")
            continue
        what = "the frames' common points agree"
        if name in done.meshes:
            what = f"the robots' pixels match their {done.meshes[name]} meshes"
        apart = f"{result.residual * 1000:.1f} mm apart in the median"
        typer.echo(f"{prefix}{result.agreement:.0%} of {what}, {apart}")
        _tell_move(f"camera {name}" if name else "the camera", guess, result.pose)


@app.command()
def calibrate(
    folders: Annotated[
        list[Path], typer.Argument(help="Frames with their joints.yaml, as save_frame writes them.")
    ],
    cell: Annotated[Path, typer.Option(help="The cell that the frames are of.")],
    out: Annotated[
        Path, typer.Option(help="Gets calibrated_cell.yaml, and an unnamed camera's pose.")
    ],
    guess: Annotated[
        Path | None,
        typer.Option(help="A rough pose of the frames' one camera, in its parent or the world."),
    ] = None,
    bases: Annotated[bool, typer.Option(help="Refine the other bases against the first.")] = True,
    meshes: Annotated[
        MatchedMeshes, typer.Option(help="The URDF's meshes to match; best tries both kinds.")
    ] = MatchedMeshes.best,
) -> None:
    """Refine rough camera poses: a fixed one from the robots, a wrist's from a still scene."""
    from tamp_sampler_ros.model.files import load, save
    from tamp_sampler_ros.model.frame import CameraPose, Frame
    from tamp_sampler_ros.model.pose import invert
    from tamp_sampler_ros.perception.calibration.whole_cell import calibrate_cell
    from tamp_sampler_ros.perception.camera.frame_folder import POSE, read_shot, write_pose
    from tamp_sampler_ros.robot.cell import Cell

    robots = Cell.load(cell)
    spare_inputs(out / POSE, [guess, *(folder / POSE for folder in folders)])
    spare_inputs(out / CALIBRATED, [cell] if bases or robots.cameras else [])
    shots, guesses = dict[str, list[tuple[Frame, "Array"]]](), dict[str, "Array"]()
    for folder in folders:
        frame, q = read_shot(folder, robots)
        shots.setdefault(name := frame.camera, []).append((frame, q))
        if name in guesses:
            continue
        if guess:
            guesses[name] = load(CameraPose, guess).pose
        elif (rough := frame.world_T_camera) is None:
            raise InputError(f"{folder}: it has no {POSE}; give a rough pose with --guess")
        else:
            guesses[name] = (
                invert(robots.link_pose(robots.camera(name).link, q)) @ rough if name else rough
            )
    if guess and len(shots) > 1:
        raise InputError(f"--guess is for one camera, and the frames are of {', '.join(shots)}")
    kinds = ("collision", "visual") if meshes == MatchedMeshes.best else (meshes.value,)
    try:
        done = calibrate_cell(robots, shots, guesses, kinds, bases)
    except InputError as error:
        hint = " (--meshes collision needs no visual ones)" * str(error).startswith("robots: link")
        raise InputError(f"{cell}: {error}{hint}") from None
    _tell(done, guesses)
    for number, (old, new) in enumerate(zip(robots.file.robots, done.file.robots, strict=True)):
        if new != old:
            _tell_move(f"the base of robots[{number}]", old.pose, new.pose)
    if "" in done.results:
        write_pose(done.results[""].pose, out / POSE)
        typer.echo(f"wrote {out / POSE}")
    if done.results and (robots.cameras or done.file != robots.file):
        save(done.file, out / CALIBRATED)
        typer.echo(f"wrote {out / CALIBRATED}")
    raise typer.Exit(int(bool(done.failures)))
