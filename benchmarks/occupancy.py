"""The occupancy map: time for a frame, plans through it, memory, and obstacles out of view."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.endurance import resident_megabytes
from benchmarks.report import CELL, milliseconds, planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.monitors.path import PlannedPath
from tamp_sampler_ros.geometry.shapes import forget_shapes
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject, decode_voxels
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.mapping.occupancy import OccupancyMap
from tamp_sampler_ros.perception.mapping.unknown import unknown_near
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.exercises import PointedGoals, arrange, point_out
from tamp_sampler_ros.simulation.scenarios.household import scatter
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

RATE = 15  # frames a second of each camera
HOUR = 3600.0
TASKS = ("stacking", "handover", "assembly", "cubes_on_stands")
THINGS = ("mug", "bowl", "bottle", "banana", "hammer", "plant")
BLOCK = 0.05  # metres, the side of a hidden obstacle


def film(cell: Cell, seed: int, moving: bool, count: int) -> list[tuple[Frame, Array]]:
    """So many frames of each camera, of household objects, while the arms rest or sway."""
    layout = scatter(seed, THINGS, gap=0.03)
    world, shots = World(cell, layout), []
    cameras = SimulatedCameras(cell, layout.camera.camera())
    swing = np.zeros(len(cell.home))
    for arm in cell.arms.values():
        swing[list(arm.joints[:2])] = 0.6 * moving, 0.2 * moving
    for number in range(count):
        world.set_joints(cell.home + swing * np.sin(2 * np.pi * number / count))
        frames = (cameras.frame(world, name) for name in cameras.names)
        shots += [(frame, world.q.copy()) for frame in frames if frame]
    return shots


def _perceive(
    cell: Cell, shots: list[tuple[Frame, Array]], count: int, period: float = 0.5 / RATE
) -> Iterator[tuple[float, float, tuple[Any, ...], tuple[SceneObject, ...]]]:
    """For each frame: CPU seconds in all and in the map, the map's arguments, and the objects."""
    perceiver, update, last = Perceiver(cell), OccupancyMap.update, list[Any]()

    def timed(*arguments: Any) -> Any:
        began = time.process_time()
        objects = update(*arguments)
        last[:] = time.process_time() - began, arguments[1:], objects
        return objects

    with patch.object(OccupancyMap, "update", timed):
        for number, (frame, q) in enumerate(islice(cycle(shots), count)):
            began, last[:] = time.process_time(), ()
            perceiver.follow(q)
            perceiver.update(replace(frame, stamp=number * period), q)
            if last:
                yield time.process_time() - began, *last


def rate(count: int, seed: int) -> None:
    cell, rows = Cell.load(config_path("cells", "dual_panda_cameras.yaml")), []
    for label, moving in (("at rest", False), ("moving", True)):
        runs = []
        for each in seeds(seed, max(1, count // 5), label):
            shots = film(cell, each, moving, 2 * RATE)
            frames = islice(_perceive(cell, shots, 2 * len(shots)), 4, None)
            runs += [(a, b, sum(len(o.voxels or "") for o in things)) for a, b, _, things in frames]
        whole, own, sizes = np.transpose(runs)
        rates = (f"{1 / 2 / seconds.mean():.0f}" for seconds in (own, whole))
        times = (*milliseconds(own), *milliseconds(whole))
        rows.append([label, len(runs), *times, *rates, f"{sizes.max() / 1000:.0f}"])
    columns = ["Arms", "Frames", "Map: median ms", "p90", "All perception: median ms", "p90"]
    columns += ["Hz of each camera: map", "all perception", "Most kB in a scene"]
    show("A fixed and a wrist camera, both VGA, on one core", columns, rows)


def _sizes(steps: Iterator[object], count: int) -> list[str]:
    """Resident MiB after each sixth of so many steps."""
    ends = (number for number, _ in enumerate(steps, 1) if number % (count // 6) == 0)
    return [f"{resident_megabytes():.1f}" for _ in ends]


def memory(frames: int, seed: int) -> None:
    """With the stamps of an hour. For the map alone, each frame has new noise and stray points."""
    cell = Cell.load(config_path("cells", "dual_panda_cameras.yaml"))
    shots, random = film(cell, seed, True, 2 * RATE), np.random.default_rng(seed)
    calls = [call for _, _, call, _ in _perceive(cell, shots, len(shots))]

    def updates(occupancy: OccupancyMap) -> Iterator[object]:
        for number, (frame, view, q, things, loose, *_) in enumerate(islice(cycle(calls), frames)):
            noisy = np.vstack([loose + random.normal(0, 0.003, loose.shape), random.random((3, 3))])
            frame = replace(frame, stamp=HOUR * number / frames)
            yield occupancy.update(frame, view, q, things, noisy)

    few = frames // 5
    rows = [
        ["The map", frames, *_sizes(updates(OccupancyMap(cell)), frames)],
        ["All perception", few, *_sizes(_perceive(cell, shots, few, HOUR / few), few)],
    ]
    show("Resident MiB", ["", "Frames", *(f"{minutes} min" for minutes in range(10, 61, 10))], rows)


def without_unknown(problem: Problem) -> Problem:
    return problem.model_copy(
        update={"objects": tuple(o for o in problem.objects if not o.unknown)}
    )


def perceived(layout: Layout, seed: int) -> Problem:
    """The layout's goals in the scene of its camera's first frame."""
    planner = planner_for(CELL)
    scene = Rig(planner.cell, layout, planner, seed=seed).perception.latest().scene
    return Problem(objects=scene.objects, goals=tuple(point_out(layout, scene)))


def plans(count: int, seed: int) -> None:
    planner, rows, every = planner_for(CELL), [], []
    for task in TASKS:
        seconds, solved = np.zeros((3, count)), np.zeros(3, int)
        for each in seeds(seed, count, task):
            layout = arrange(task, each)
            mapped, true = (
                perceived(layout, each),
                Problem(objects=layout.objects, goals=layout.goals),
            )
            planner.plan(true, timeout=1)  # since rendering has cooled the caches
            for row, problem in enumerate((true, without_unknown(mapped), mapped)):
                forget_shapes()
                decode_voxels.cache_clear()
                began = time.process_time()
                solved[row] += planner.plan(problem, seed=each, timeout=2).solved
                seconds[row, each - seed] = time.process_time() - began
        every.append((task, seconds, solved))
    every.append(("all", np.hstack([each[1] for each in every]), sum(each[2] for each in every)))
    for task, seconds, solved in every:
        times = (" / ".join(milliseconds(some)) for some in seconds)
        shares = (f"{np.median(seconds[2] / other):.2f}" for other in seconds[:2])
        rows.append([task, seconds.shape[1], ", ".join(map(str, solved)), *times, *shares])
    columns = ["Task", "Problems", "Solved", "True boxes", "Perceived, no map", "With the map"]
    columns += ["Median ratio to true boxes", "to no map"]
    show("Milliseconds for a whole plan, median / p90, with reading the map", columns, rows)


class Credulous:
    """A planner that takes unknown space for free."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner

    def plan(self, problem: Problem, **options: Any) -> Plan:
        return self._planner.plan(without_unknown(problem), **options)


def ambush(layout: Layout, seed: int) -> Layout | None:
    """With a block that the camera cannot see, where a plan without the map goes, if it has one."""
    planner, problem = planner_for(CELL), perceived(layout, seed)
    if not (plan := Credulous(planner).plan(problem, seed=seed, timeout=1)).solved:
        return None
    worlds = PlannedPath(planner.robot, problem, plan).samples(0.02)
    points, camera = unknown_near(problem.objects, worlds, 0.0), layout.camera.camera()
    zones = planner.cell.file.free_space or ()
    for zone in zones:
        points = points[(abs(points - zone.xyz) > np.add(zone.extent, BLOCK) / 2).any(axis=1)]
    middle = np.median(points, axis=0) if len(points) else np.zeros(3)
    for xyz in sorted(points.tolist(), key=lambda point: np.linalg.norm(point - middle))[:40:5]:
        block = SceneObject(id="block", shape="box", size=(BLOCK,) * 3, xyz=xyz, fixed=True)
        hiding = layout.model_copy(update={"objects": (*layout.objects, block)})
        if not (World(planner.cell, hiding).labels(camera) == len(hiding.objects)).any():
            return hiding
    return None


def at_the_edge(seed: int) -> Layout:
    """One cube that is to go onto its stand, from near the edge of the camera's view."""
    layout = load(Layout, config_path("worlds", "one_cube.yaml"))
    (table, cube, stand), random = layout.objects, np.random.default_rng(seed)
    x, inside, yaw = random.uniform((0.33, 0.0, -1.5), (0.56, 0.05, 1.5)).tolist()
    cube = cube.model_copy(update={"xyz": (x, 0.68 - 0.3 * x - inside, 0.024), "rpy": (0, 0, yaw)})
    return layout.model_copy(update={"objects": (table, cube, stand)})


def trial(layout: Layout, seed: int, credulous: bool) -> Counter[str]:
    planner = planner_for(CELL)
    rig = Rig(planner.cell, layout, Credulous(planner) if credulous else planner, seed=seed)
    outcome = rig.loop.run(PointedGoals(layout), Request(1.0, seed=seed))
    reached, goals = rig.score()
    hit = any("block" in pair for pair in rig.world.hits)
    return Counter(runs=1, hit=int(hit), succeeded=int(outcome.success and reached == goals))


def hidden(count: int, seed: int) -> None:
    totals = {credulous: Counter[str]() for credulous in (True, False)}
    for each in seeds(seed, 20 * count, "hidden"):
        if totals[True]["runs"] < count and (layout := ambush(at_the_edge(each), each)):
            for credulous, total in totals.items():
                total.update(trial(layout, each, credulous))
    rows = (
        ["is free" if credulous else "is avoided", total["runs"], total["hit"], total["succeeded"]]
        for credulous, total in totals.items()
    )
    show("A block out of view", ["Unknown space", "Runs", "Hit the block", "Succeeded"], rows)


def main(count: int = 10, seed: int = 1000) -> None:
    rate(count, seed)
    plans(count, seed)
    hidden(count, seed)
    memory(600 * count, seed)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (rate, plans, hidden, memory)}
    parser = argparse.ArgumentParser(description="One table of this benchmark.")
    parser.add_argument("table", choices=tables)
    parser.add_argument("--count", type=int, default=10, help="cases, or for memory frames")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    tables[options.table](options.count, options.seed)
