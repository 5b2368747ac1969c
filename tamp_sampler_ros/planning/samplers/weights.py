"""Trained samplers on disk: one safetensors file for each kind of graph."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.schema import Document, parse
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import Graph
from tamp_sampler_ros.planning.samplers.codes import CONTEXT, FEATURES
from tamp_sampler_ros.planning.samplers.image import ENCODING

GIVEN = ENCODING + CONTEXT + FEATURES  # the inputs of a network, besides its code
KINDS = {
    ("grasp", "release", 0, 1, 0, 2): "pick_place",
    ("grasp", "grasp release", "release", 0, 1, 0, 2, 1, 2): "handover",
    ("grasp grasp", "hold hold", 0, 1, 1, 0, 0, 2, 3): "assembly",
}
"""By the actions of each keyframe, and the factor of each variable."""


def kind_of(builder: Builder, graph: Graph) -> str | None:
    actions = (" ".join(use.action for use in uses) for uses in builder.keyframes)
    return KINDS.get((*actions, *graph.variables["factor"].tolist()))


def cell_identity(robot: Robot) -> str:
    """Of what a sampler depends on: the arms' joints and hands, and the scene camera."""
    world = robot.world
    numbers = world.joints["offset"], world.dofs["lower"], world.dofs["upper"], world.arms["offset"]
    rounded = [np.rint(1000 * part + 0.25).astype(np.int64).tolist() for part in numbers]
    camera = robot.cell.file.scene_camera.model_dump_json()
    return hashlib.sha256(f"{robot.cell.joints}{rounded}{camera}".encode()).hexdigest()[:16]


class Header(Document):
    """`steps` of a flow's integration; 0 for a generator that is evaluated once."""

    cell: str
    identity: str
    kind: Literal["pick_place", "handover", "assembly"]
    steps: int
    factored: bool


@dataclass(frozen=True)
class Weights:
    header: Header
    arrays: dict[str, Any]

    def save(self, path: Path) -> None:
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        write_atomically(path, save(arrays, {k: str(v) for k, v in self.header}))


def _read(path: Path) -> Weights:
    try:
        with safe_open(path, "numpy") as file:
            fields = dict(file.metadata() or {})
            if fields.get("version", "").isdigit():
                fields["version"] = int(fields["version"])
            header = parse(Header, fields, str(path))
            arrays = {name: file.get_tensor(name) for name in file.offset_keys()}
    except (OSError, SafetensorError) as error:
        raise InputError(f"{path}: not a file of weights: {error}") from None
    if "given" not in arrays or arrays["given"].shape[1:2] != (GIVEN + 1,):
        raise InputError(f"{path}: given: expected networks of {GIVEN} inputs; train again")
    return Weights(header, arrays)


def find_weights(robot: Robot) -> dict[str, Weights]:
    """By kind: those in the folder that the cell file names, or else the shipped ones that fit."""
    identity, folder = cell_identity(robot), robot.cell.file.weights
    if folder is None:
        paths = sorted(config_path("weights").glob(f"*-{identity}/*.safetensors"))
    elif not (paths := sorted(Path(folder).glob("*.safetensors"))):
        raise InputError(f"weights: there is no .safetensors file in {folder}")
    found: dict[str, Weights] = {}
    for path in paths:
        weights = _read(path)
        if weights.header.identity != identity:
            raise InputError(
                f"{path}: these weights are for the cell {weights.header.cell!r}, whose arms or "
                "scene camera differ from this one's; train again"
            )
        found[weights.header.kind] = weights
    return found
