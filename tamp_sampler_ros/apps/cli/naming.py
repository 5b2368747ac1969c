"""Teach perception what things are called."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tamp_sampler_ros.model.errors import InputError, unknown

if TYPE_CHECKING:
    from tamp_sampler_ros.perception.recognition.cutouts import Cutout

app = typer.Typer()


def _from_frame(folder: Path, name: str | None, results: Path | None) -> "Cutout":
    """The object that `perceive` has given that id: in its `results`, or with no options."""
    from tamp_sampler_ros.apps.cli.perceiving import LABELS, SCENE
    from tamp_sampler_ros.model.files import load
    from tamp_sampler_ros.model.scene import Scene
    from tamp_sampler_ros.perception.camera.frame_folder import read_frame
    from tamp_sampler_ros.perception.recognition.cutouts import FEWEST_PIXELS, cut_out, read_labels

    frame = read_frame(folder)
    if results:
        inner = results / folder.resolve().name
        scene, labels = load(Scene, inner / SCENE), read_labels(inner / LABELS, frame.color)
    else:
        from tamp_sampler_ros.perception.perceiver import Perceiver

        if not (percept := Perceiver().update(frame)).trusted:
            raise InputError(f"{folder}: no scene: {percept.reason}")
        scene, labels = percept.scene, percept.labels
    seen = {o.id: label for label, o in enumerate(scene.objects, 1) if (labels == label).any()}
    if name is None and len(seen) != 1:
        raise InputError(
            f"{folder}: it shows {len(seen)} objects; choose one with --object, "
            "by its id in the picture that `perceive` draws"
        )
    if (name := name or next(iter(seen))) not in seen:
        raise InputError(f"{folder}: --object: {unknown('object', name, seen)}")
    if (mask := labels == seen[name]).sum() < FEWEST_PIXELS:
        raise InputError(f"{folder}: {name} has under {FEWEST_PIXELS} pixels")
    return cut_out(frame.color, mask)


@app.command()
def name(
    category: Annotated[str, typer.Argument(help="What the thing is called, such as cup.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder of categories to add to.")],
    examples: Annotated[
        list[Path] | None, typer.Argument(help="Images that show one such thing, or frame folders.")
    ] = None,
    thing: Annotated[
        str | None, typer.Option("--object", help="Its id, if a frame shows several objects.")
    ] = None,
    results: Annotated[
        Path | None, typer.Option(help="The --out of the `perceive` run that gave that id.")
    ] = None,
    words: Annotated[
        list[str] | None, typer.Option(help="What it is, in English. Repeat it for synonyms.")
    ] = None,
) -> None:
    """Name a kind of thing by examples or by words, so that perception gives its `category`."""
    from tamp_sampler_ros.perception.recognition import category_folder
    from tamp_sampler_ros.perception.recognition.cutouts import read_cutout

    if not (examples or words):
        raise InputError(f"give an image or a frame folder that shows a {category}, or --words")
    if (thing or results) and not (examples and all(path.is_dir() for path in examples)):
        raise InputError("--object and --results are for frame folders; crop an image instead")
    cutouts = [
        _from_frame(path, thing, results) if path.is_dir() else read_cutout(path)
        for path in examples or ()
    ]
    if words:
        typer.echo(f"wrote {category_folder.add_words(out, category, words)}")
    for cutout in cutouts:
        typer.echo(f"wrote {category_folder.add_example(out, category, cutout)}")
