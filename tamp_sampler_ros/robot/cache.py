"""Arrays that are generated from a cell's meshes, kept on disk."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.paths import PACKAGE, cache_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.tree import dof_records

_SOURCES = ("geometry/*.py", "robot/**/*.py", "collision/*.py")


@lru_cache(maxsize=1)
def _fingerprint(cell: Cell) -> str:
    """Of all that the arrays are made from, this package's code included."""
    digest = hashlib.sha256(cell.description.text.encode())
    digest.update(cell.file.model_dump_json(include={"arms", "home", "clearance"}).encode())
    digest.update(repr(sorted(map(sorted, cell.description.exempt))).encode())
    digest.update(repr(np.asarray(dof_records(cell)).tolist()).encode())
    meshes = {Path(mesh.attrib["filename"]) for mesh in cell.description.urdf.iter("mesh")}
    sources = (path for pattern in _SOURCES for path in PACKAGE.glob(pattern))
    for path in (*sorted(meshes), *sorted(sources)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


def _read(path: Path) -> dict[str, Any]:
    with np.load(path, allow_pickle=False) as file:
        return dict(file)


def cached_arrays(cell: Cell, name: str, generate: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What `generate` gives, as arrays. It runs once for each cell and `name`."""
    path = cache_path("robots", f"{_fingerprint(cell)}.{name}.npz")
    with suppress(OSError, BadZipFile, EOFError, ValueError):  # missing or damaged
        return _read(path)
    buffer = io.BytesIO()
    np.savez(buffer, **generate())
    write_atomically(path, buffer.getvalue())
    return _read(path)
