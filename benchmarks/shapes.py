"""Checked plans for household objects, as the camera gives them and as meshes."""

import time
from dataclasses import replace

import numpy as np

from benchmarks.report import CELL, TIMEOUT, milliseconds, planner_for, seeds, show
from tamp_sampler_ros.geometry.shapes import forget_shapes
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.scenarios.household import scatter
from tamp_sampler_ros.simulation.world import World

KINDS = ("mug", "bowl", "bottle", "banana", "hammer")
TRAY = SceneObject(
    id="tray",
    shape="container",
    size=(0.36, 0.36, 0.04),
    wall=0.005,
    xyz=(-0.4, 0.3, 0.02),
    fixed=True,
)


def timed(objects: tuple[SceneObject, ...], name: str, seed: int) -> float:
    """Seconds for a plan into the tray, with nothing known of any shape."""
    known = (thing for thing in objects if not thing.unknown)  # the tray stands out of view
    problem = Problem(objects=(*known, TRAY), goals=(Place(place=name, into=TRAY.id),))
    forget_shapes()
    started = time.process_time()
    solved = (
        planner_for(CELL)
        .plan(problem, seed=seed, timeout=1.0 + 2.0 * any(o.mesh for o in objects))
        .solved
    )
    return time.process_time() - started if solved else TIMEOUT


def main(count: int = 20, seed: int = 0) -> None:
    cell = planner_for(CELL).cell
    seconds: dict[tuple[str, str], list[float]] = {}
    for each in seeds(seed, count, "scenes"):
        layout = scatter(each, KINDS, gap=0.04)
        world, camera = World(cell, layout, seed=each), layout.camera.camera()
        frame = replace(world.frame(camera, Noise()), world_T_camera=camera.world_T_camera)
        percept, truth = Perceiver(cell).update(frame, world.q), world.labels(camera)
        for label, kind in enumerate(KINDS, 2):
            seen = np.bincount(percept.labels[truth == label], minlength=2)[1:]
            name, objects = percept.scene.objects[seen.argmax()].id, percept.scene.objects
            seconds.setdefault((kind, "perceived"), []).append(
                timed(objects, name, each) if seen.any() else TIMEOUT
            )
        first = layout.objects[1]
        seconds.setdefault((KINDS[0], "mesh"), []).append(timed(layout.objects, first.id, each))
    rows = [
        [*key, f"{sum(value < TIMEOUT for value in values)}/{count}", milliseconds(values)[0]]
        for key, values in seconds.items()
    ]
    show("Into a tray, among four others", ["Object", "Given as", "Solved", "Median ms"], rows)
