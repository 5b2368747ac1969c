"""Commands that answer each of several files with a JSON file of the same name."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import typer

from tamp_sampler_ros.model.errors import InputError


def answer_each(paths: Sequence[Path], out: Path, answer: Callable[[Path, Path], bool]) -> None:
    """Call `answer(path, out/STEM.json)` for each path, and exit with the worst status.

    An answer is false if there is no solution. A bad file does not stop the others.
    """
    by_stem: dict[str, Path] = {}
    for path in paths:
        if by_stem.setdefault(path.stem, path).resolve() != path.resolve():
            raise InputError(f"{by_stem[path.stem]} and {path} would both write {path.stem}.json")
    status = 0
    for stem, path in by_stem.items():
        target = out / f"{stem}.json"
        try:
            if target.resolve() == path.resolve():
                raise InputError(f"{path}: its result would overwrite it; choose another --out")
            status = max(status, int(not answer(path, target)))
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            status = 2
    raise typer.Exit(status)
