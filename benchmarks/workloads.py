"""Inputs of a usual size and of ten times that, for timing each way into the product."""

from typing import NamedTuple

import numpy as np

from benchmarks.perception_scenes import COLORS, TABLE, camera_at
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import VGA, Camera, Noise
from tamp_sampler_ros.simulation.world import World

LARGE = Intrinsics(2048, 1536, 1680.0, 1680.0, 1023.5, 767.5)
"""The field of view of VGA, with 10.2 times the pixels."""


class Shot(NamedTuple):
    frame: Frame
    joints: dict[str, float]


def cubes_and_stands(pairs: int, seed: int) -> Scene:
    """On a grid in front of the arms. Beyond ten pairs, colours repeat."""
    random, things = np.random.default_rng(seed), []
    grid = [(0.16 + 0.1 * i, 0.1 * j - 0.55) for i in range(5) for j in range(12)]
    for number, (x, y) in enumerate(random.permutation(grid)[: 2 * pairs].tolist()):
        cube = {"shape": "box", "size": (0.045,) * 3, "rpy": (0, 0, random.uniform(0, 1.5))}
        stand = {"shape": "cylinder", "radius": 0.035, "height": 0.045}
        color = {"color": COLORS[number // 2 % len(COLORS)]}
        form = stand if number % 2 else cube
        things.append(SceneObject(id=f"o{number}", xyz=(x, y, 0.0225), attributes=color, **form))
    return Scene(objects=(*things, TABLE))


def shoot(cell: Cell, scene: Scene, camera: Camera, seed: int) -> Shot:
    world = World(cell, scene, seed=seed)
    return Shot(world.frame(camera, Noise()), cell.named(world.q))


def shots(cell: Cell, seed: int) -> dict[str, Shot]:
    pose = camera_at(1.2).world_T_camera
    return {
        f"{lens.width}×{lens.height}, {2 * pairs} objects": shoot(
            cell, cubes_and_stands(pairs, seed), Camera(pose, lens), seed
        )
        for lens, pairs in ((VGA, 3), (VGA, 30), (LARGE, 3))
    }
