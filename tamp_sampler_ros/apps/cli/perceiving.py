"""Turn camera frames into scenes."""

from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.apps.cli.results import not_ours, replacing
from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()
Folders = Annotated[
    list[Path],
    typer.Argument(help="Folders with color.png or color.jpg, depth.png and camera.yaml."),
]
LABELS, PICTURE, SCENE = "labels.png", "picture.png", "scene.yaml"


def _is_result(folder: Path) -> bool:
    """`perceive` always writes both images. A user's own labels or scene come without them."""
    return (folder / LABELS).is_file() and (folder / PICTURE).is_file()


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
    from tamp_sampler_ros.perception.camera.frame_folder import read_frame, read_shot, write_png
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
                frame, q = (
                    read_shot(folder, robots, camera_pose)
                    if robots
                    else (read_frame(folder, camera_pose), None)
                )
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
