"""Arrays that are generated from a cell's meshes, kept on disk."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.paths import PACKAGE, cache_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.tree import dof_records

_SOURCES = ("geometry/*.py", "robot/**/*.py", "collision/*.py")


@lru_cache(maxsize=1)
def _fingerprint(cell: Cell) -> str:
    """Of all that the arrays are made from, this package's code included."""
    description = cell.description
    digest = hashlib.sha256(description.text.encode())
    digest.update(cell.file.model_dump_json(include={"arms", "home", "clearance"}).encode())
    for pairs in (description.exempt, description.touching, description.enabled):
        digest.update(repr(sorted(map(sorted, pairs))).encode())
    digest.update(repr(sorted(description.envelopes)).encode())
    digest.update(repr(np.asarray(dof_records(cell)).tolist()).encode())
    meshes = {Path(mesh.attrib["filename"]) for mesh in description.urdf.iter("mesh")}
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
    with suppress(Exception):  # missing, or damaged in any of the ways that zipfile and NumPy tell
        return _read(path)
    buffer = io.BytesIO()
    np.savez(buffer, **generate())
    write_atomically(path, buffer.getvalue())
    return _read(path)
