"""Turn camera frames into scenes, and find where the camera is."""

from enum import StrEnum
from math import degrees
from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.apps.cli.results import not_ours, replacing, spare_inputs
from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()
Folders = Annotated[
    list[Path],
    typer.Argument(help="Folders with color.png or color.jpg, depth.png and camera.yaml."),
]
LABELS, PICTURE, SCENE = "labels.png", "picture.png", "scene.yaml"
CALIBRATED = "calibrated_cell.yaml"


def _is_result(folder: Path) -> bool:
    """`perceive` always writes both images. A user's own labels or scene come without them."""
    return (folder / LABELS).is_file() and (folder / PICTURE).is_file()


class MeshKind(StrEnum):
    best = "best"
    visual = "visual"
    collision = "collision"


@app.command()
def perceive(
    folders: Folders,
    out: Annotated[Path, typer.Option(help="Gets a folder of results for each frame.")],
    cell: Annotated[
        Path | None, typer.Option(help="Mask this cell's robots; frames then need joints.yaml.")
    ] = None,
    camera_pose: Annotated[
        Path | None, typer.Option(help="The camera's pose, in place of each camera_pose.yaml.")
    ] = None,
    settings: Annotated[Path | None, typer.Option(help="A YAML file of settings.")] = None,
    categories: Annotated[
        Path | None, typer.Option(help="A folder of categories; see `name`.")
    ] = None,
    track: Annotated[
        bool, typer.Option(help="Take the frames as one sequence, in which ids last.")
    ] = False,
) -> None:
    """Find the objects in RGB-D frames. Writes scene.yaml, labels.png and picture.png."""
    import numpy as np

    from tamp_sampler_ros.model.files import load, save
    from tamp_sampler_ros.perception.camera.frame_folder import read_frame, read_joints, write_png
    from tamp_sampler_ros.perception.perceiver import Perceiver
    from tamp_sampler_ros.perception.picture import draw_percept
    from tamp_sampler_ros.perception.settings import SettingsFile
    from tamp_sampler_ros.robot.cell import Cell

    names = [folder.resolve().name for folder in folders]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two folders are named {twice[0]!r}, so their results would collide")
    with replacing() as stale:
        for name in filter(lambda name: _is_result(out / name), names):
            stale.update(out / name / file for file in (LABELS, PICTURE, SCENE))
        robots = Cell.load(cell) if cell else None
        chosen = load(SettingsFile, settings) if settings else SettingsFile()
        if categories:
            chosen = chosen.model_copy(update={"categories": str(categories)})
        perceiver, status = None, 0
        for folder, name in zip(folders, names, strict=True):
            if perceiver is None or not track:
                perceiver = Perceiver(robots, chosen)
            labels, picture, scene = files = [out / name / f for f in (LABELS, PICTURE, SCENE)]
            try:
                for path in (path for path in files if path.exists() and path not in stale):
                    raise not_ours(path, "result of `perceive`")
                frame = read_frame(folder, camera_pose)
                q = read_joints(folder, robots) if robots else None
                try:
                    percept = perceiver.update(frame, q)
                except InputError as error:
                    raise InputError(f"{folder}: {error}") from None
            except InputError as error:
                typer.echo(f"error: {error}", err=True)
                status = 2
                continue
            drawn, used = draw_percept(frame, percept), frame.camera not in percept.left_out
            stale.difference_update(files if used else (labels, picture))
            write_png(percept.labels.astype(np.uint16), labels)
            write_png(drawn, picture)
            if used:
                save(percept.scene, scene)
                count = sum(bool(thing.attributes) for thing in percept.scene.objects)
                typer.echo(f"{name}: {count} object{'s' * (count != 1)}")
            else:
                typer.echo(f"{name}: no scene: {percept.left_out[frame.camera]}")
                status = max(status, 1)
    raise typer.Exit(status)


@app.command()
def calibrate(
    folders: Folders,
    cell: Annotated[Path, typer.Option(help="The cell whose robots the frames show.")],
    out: Annotated[Path, typer.Option(help="Gets camera_pose.yaml and calibrated_cell.yaml.")],
    guess: Annotated[
        Path | None,
        typer.Option(help="A rough camera pose, in place of the first frame's camera_pose.yaml."),
    ] = None,
    bases: Annotated[bool, typer.Option(help="Refine the other bases against the first.")] = True,
    meshes: Annotated[
        MeshKind, typer.Option(help="The URDF's meshes to match; best tries both kinds.")
    ] = MeshKind.best,
) -> None:
    """Refine a rough camera pose from frames of the robots, each with its joints.yaml."""
    from tamp_sampler_ros.model.files import save
    from tamp_sampler_ros.model.pose import separation
    from tamp_sampler_ros.perception.calibration import refinement
    from tamp_sampler_ros.perception.camera.frame_folder import (
        POSE,
        read_frame,
        read_joints,
        write_pose,
    )
    from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
    from tamp_sampler_ros.robot.cell import Cell

    spare_inputs(out / POSE, [guess, *(folder / POSE for folder in folders)])
    spare_inputs(out / CALIBRATED, [cell] if bases else [])
    robots = Cell.load(cell)
    frames = [(read_frame(folder, guess), read_joints(folder, robots)) for folder in folders]
    if (rough := frames[0][0].world_T_camera) is None:
        raise InputError(f"{folders[0]}: it has no {POSE}; give a rough pose with --guess")
    results, reason = {}, ""
    for kind in (MeshKind.collision, MeshKind.visual) if meshes == MeshKind.best else (meshes,):
        try:
            body = RobotBody(robots, visual=kind == MeshKind.visual)
        except InputError as error:
            raise InputError(f"{cell}: {error} (--meshes collision needs no visual ones)") from None
        try:
            results[kind] = refinement.calibrate(body, frames, rough, bases)
        except refinement.NoMatch as error:
            reason = str(error)
    if not results:
        typer.echo(f"no calibration: {reason}")
        raise typer.Exit(1)
    kind, result = min(results.items(), key=lambda item: item[1].residual)
    typer.echo(
        f"{result.agreement:.0%} of the robots' pixels match their {kind} meshes, "
        f"{result.residual * 1000:.1f} mm apart in the median"
    )
    entries = list(robots.file.robots)
    moves = {"the camera": separation(rough, result.world_T_camera)}
    for robot, pose in result.bases.items():
        moves[f"the base of robots[{robot}]"] = separation(entries[robot].pose, pose)
        entries[robot] = entries[robot].moved(pose)
    for what, (metres, radians) in moves.items():
        typer.echo(f"{what} moves by {metres * 1000:.1f} mm and {degrees(radians):.2f}°")
    write_pose(result.world_T_camera, out / POSE)
    typer.echo(f"wrote {out / POSE}")
    if result.bases:
        save(robots.file.model_copy(update={"robots": tuple(entries)}), out / CALIBRATED)
        typer.echo(f"wrote {out / CALIBRATED}")
