"""Commands that answer each of several files with a JSON file of the same name."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tamp_sampler_ros.apps.cli.results import not_ours, replacing, spare_inputs
from tamp_sampler_ros.model.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel

KEYS = {"plan": {"solved"}, "reproduction": {"status", "keyframes"}}
"""By which a file is known as a result of each kind."""
FURTHER = re.compile(r"(.+)\.([2-9]|[1-9][0-9]+)\.json")


def _content(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file() and isinstance(data := json.loads(path.read_bytes()), dict):
            return data
    return {}


class Batch:
    """The answer to STEM.yaml is `out`/STEM.json, and up to `most` - 1 further ones STEM.N.json.

    Those say their number, which tells them from the answer to STEM.N.yaml.
    """

    def __init__(
        self, paths: Sequence[Path], out: Path, kind: str, most: int, stale: set[Path]
    ) -> None:
        self._out, self._kind, self._most, self._paths = out, kind, most, dict[str, Path]()
        for path in paths:
            if (other := self._paths.setdefault(path.stem, path)).resolve() != path.resolve():
                raise InputError(f"{other} and {path} would both write {path.stem}.json")
        self._stale = stale
        self._find_stale()

    def _target(self, stem: str, number: int) -> Path:
        return self._out / (f"{stem}.json" if number == 1 else f"{stem}.{number}.json")

    def _find_stale(self) -> None:
        """Note the answers that an earlier run gave to these files."""
        places = [(self._target(stem, 1), 1) for stem in self._paths]
        for path in self._out.glob("*.json"):
            if (further := FURTHER.fullmatch(path.name)) and further[1] in self._paths:
                places.append((path, int(further[2])))
        inputs = {path.resolve() for path in self._paths.values()}
        for path, number in places:
            data = {} if path.resolve() in inputs else _content(path)
            if KEYS[self._kind] <= data.keys() and data.get("solution", 1) == number:
                self._stale.add(path)

    def _check_room(self, path: Path) -> None:
        for number in range(1, self._most + 1):
            target = self._target(path.stem, number)
            spare_inputs(target, self._paths.values())
            if number > 1 and (other := self._paths.get(target.stem)):
                raise InputError(f"{path} and {other} would both write {target}")
            if target.is_file() and target.stat().st_size and target not in self._stale:
                raise not_ours(target, f"{self._kind} of {path.name}")

    def write(self, result: "BaseModel", path: Path, number: int = 1) -> Path:
        """Save an answer to `path`. Returns where."""
        from tamp_sampler_ros.model.files import save

        self._stale.discard(target := self._target(path.stem, number))
        save(result if number == 1 else result.model_copy(update={"solution": number}), target)
        return target

    def answer_each(self, answer: Callable[[Path], bool]) -> int:
        """The worst exit status. An answer is false if there is no solution.

        A bad file does not stop the others.
        """
        status = 0
        for path in self._paths.values():
            try:
                self._check_room(path)
                status = max(status, int(not answer(path)))
            except InputError as error:
                print(f"error: {error}", file=sys.stderr)
                status = 2
        return status


@contextmanager
def batch_of(paths: Sequence[Path], out: Path, kind: str, most: int = 1) -> Iterator[Batch]:
    """However it ends, no earlier answer to these files is left."""
    with replacing() as stale:
        yield Batch(paths, out, kind, most, stale)
