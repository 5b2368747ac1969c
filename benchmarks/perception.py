"""Accuracy, segmentation, speed, ids and calibration of perception, on simulated noisy frames."""

import time
from collections import defaultdict
from dataclasses import astuple
from itertools import pairwise

import numpy as np

from benchmarks.perception_scenes import (
    camera_at,
    cluttered,
    count_extras,
    error,
    household_table,
    nearest,
    nudged,
    overlap,
    spread_out,
    surface_error,
)
from benchmarks.report import CELL, planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.monitors.scene_changes import difference
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.perception.calibration.refinement import NoMatch, calibrate
from tamp_sampler_ros.perception.perceiver import Perceiver, Percept, warm_up
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.exercises import arrange, assignment
from tamp_sampler_ros.simulation.world import World


def _spread(values: list[float], scale: float = 1000, digits: int = 1) -> str:
    """The median and the 95th percentile."""
    ranks = np.percentile(values, (50, 95), method="higher")
    return " / ".join(f"{value * scale:.{digits}f}" for value in ranks)


def accuracy(cell: Cell, count: int, seed: int) -> None:
    errors, camera = defaultdict(list), camera_at(1.2)
    for number in seeds(seed, count, "accuracy"):
        truth = spread_out(number, ("cube", "stand", "box", "can", "roll", "cup", "tray"))
        world = World(cell, truth, seed=number)
        scene = Perceiver(cell).update(world.frame(camera, Noise()), world.q).scene
        for thing in truth.objects[:-1]:
            for kind in (thing.id.partition("_")[0], "all"):
                errors[kind].append(astuple(error(scene, thing)))
    show(
        "One frame from 1.2 m: median / p95 in mm, a missed object counting as infinite",
        ("Object", "Count", "Position", "Turn, at a corner", "Size"),
        [
            (kind, len(rows), *(_spread(list(column)) for column in zip(*rows, strict=True)))
            for kind, rows in sorted(errors.items(), key=lambda item: item[0] == "all")
        ],
    )


def clutter(cell: Cell, count: int, seed: int) -> None:
    rows = []
    for objects in (6, 16):
        scores, first, later = [], [], []
        for number in seeds(seed, count, f"{objects} objects"):
            camera = camera_at(
                *np.random.default_rng(number).uniform((0.8, 35, -30), (1.2, 60, 30))
            )
            world, perceiver = World(cell, cluttered(number, objects), seed=number), Perceiver(cell)
            truth = world.labels(camera)
            truth[(truth < 0) | (truth > objects)] = 0
            for times in (first, later):
                frame, start = world.frame(camera, Noise()), time.thread_time()
                labels = perceiver.update(frame, world.q).labels
                times.append(time.thread_time() - start)
                if times is first:
                    scores.append(overlap(labels, truth * (frame.depth > 0)))
        rows.append((objects, *np.mean(scores, axis=0).round(3), _spread(first), _spread(later)))
    show(
        "Touching and stacked objects at 640×480: CPU time as median / p95 in ms",
        ("Objects", "Overlap F", "Objects found", "First frame", "Next frame"),
        rows,
    )


def household(cell: Cell, count: int, seed: int) -> None:
    scores, errors, first, later, extras, changed = [], [], [], [], 0, 0
    for number in seeds(seed, count, "household objects"):
        truth, camera = household_table(number), camera_at(1.0)
        world, perceiver = World(cell, truth, seed=number), Perceiver(cell)
        labels, percepts = world.labels(camera), []
        labels[(labels < 0) | (labels > 10)] = 0
        for times in (first, *[later] * 9):
            frame, start = world.frame(camera, Noise()), time.thread_time()
            percepts.append(perceiver.update(frame, world.q))
            times.append(time.thread_time() - start)
        scene, found = percepts[0].scene, percepts[0].labels
        scores.append(overlap(found, labels))
        matches = {
            n: np.bincount(found[labels == n], minlength=2)[1:].argmax()
            for n in np.unique(labels)[1:]
        }
        errors += [
            surface_error(scene.objects[i], truth.objects[n - 1]) for n, i in matches.items()
        ]
        extras += count_extras(found, labels)
        changed += sum(bool(difference(a.scene, b.scene, 0.01)) for a, b in pairwise(percepts))
    overlaps = np.mean(scores, axis=0).round(3)
    show(
        "Ten household objects from 1 m, ten frames each: median / p95 in mm and ms",
        ("Overlap F", "Found", "Extras", "Shape error", "Changes", "First frame", "Next frame"),
        [(*overlaps, extras, _spread(errors), changed, _spread(first), _spread(later))],
    )


def _watch_ids(cell: Cell, seed: int) -> tuple[int, int, int, int]:
    """One run of the demo: frames, ids on a second object, objects under a second id, strays."""
    layout = arrange("cubes_on_stands", seed)
    rig = Rig(cell, layout, planner_for(CELL), seed=seed)
    perceiver, pairs, frames, strays = rig.perception.perceiver, set(), [], set()
    update = perceiver.update

    def watched(frame: Frame, q: Array) -> Percept:
        percept = update(frame, q)
        matched = set()
        for thing in rig.world.true_scene().objects:
            if thing.movable and (found := nearest(percept.scene, thing)):
                pairs.add((thing.id, found.id))
                matched.add(found.id)
        strays.update({thing.id for thing in percept.scene.objects if thing.attributes} - matched)
        frames.append(percept.stamp)
        return percept

    perceiver.update = watched
    rig.loop.run(assignment("cubes_on_stands", layout)[0], Request(0.7, seed=seed))
    things, names = ({pair[side] for pair in pairs} for side in (0, 1))
    return len(frames), len(pairs) - len(names), len(pairs) - len(things), len(strays)


def identity(cell: Cell, count: int, seed: int) -> None:
    totals = np.sum([_watch_ids(cell, number) for number in seeds(seed, count, "ids")], axis=0)
    show(
        "Ids during the demo, checked against the simulator in every frame",
        ("Runs", "Frames", "Ids that changed hands", "Objects that got a new id", "Stray objects"),
        [(count, *totals)],
    )


def calibration(cell: Cell, count: int, seed: int) -> None:
    body, camera = RobotBody(cell), Camera.looking((1.0, 0, 0.9), (0, 0, 0.25))
    first, second = cell.file.robots
    errors = defaultdict(list)
    for number in seeds(seed, count, "calibration"):
        random = np.random.default_rng(number)
        base = nudged(second.pose, 0.02, 2, random)
        real = Cell(cell.file.model_copy(update={"robots": (first, second.moved(base))}))
        world = World(real, spread_out(number), seed=number)
        guess = nudged(camera.world_T_camera, 0.05, 5, random)
        try:
            result = calibrate(body, [(world.frame(camera, Noise()), world.q)], guess)
            errors["camera"].append(separation(result.pose, camera.world_T_camera))
            errors["second base"].append(separation(result.bases[1], base))
        except NoMatch:
            for what in ("camera", "second base"):
                errors[what].append((np.inf, np.inf))
    rows = []
    for what, values in errors.items():
        metres, degrees = np.transpose(values) * [[1], [180 / np.pi]]
        worst = f"{metres.max() * 1000:.2f} mm, {degrees.max():.3f}°"
        rows.append((what, count, _spread(metres, 1000, 2), _spread(degrees, 1, 3), worst))
    show(
        "One frame, with the camera 5 cm and 5° off and the base 2 cm and 2°: median / p95",
        ("Pose", "Runs", "mm", "Degrees", "Worst"),
        rows,
    )


def main(count: int = 10, seed: int = 0) -> None:
    cell = Cell.load(CELL)
    warm_up()
    for part in (accuracy, clutter, household, calibration, identity):
        part(cell, count, seed)
