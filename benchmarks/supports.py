"""How well perception finds bins and shelves, and what is in them, in single noisy frames."""

import time
from dataclasses import replace

import numpy as np

from benchmarks.perception_scenes import TABLE
from benchmarks.report import CELL, milliseconds, seeds, show
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, pack, probes
from tamp_sampler_ros.perception.perceiver import Perceiver, warm_up
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, household
from tamp_sampler_ros.simulation.scenarios.shelves import shelf_layout
from tamp_sampler_ros.simulation.world import World

PAINTS = ("blue", "green", "red", "gray", "black", "white", "yellow")
VIEWS = {"whole": ((0.8, 1.3), (40, 88)), "cut": ((0.35, 0.5), (65, 88))}
"""The camera's distance in metres, and its elevation in degrees."""


def _seen(frame: Frame, seconds: list[float]) -> Scene:
    started = time.process_time()
    percept = Perceiver().update(frame)
    seconds.append(time.process_time() - started)
    return percept.scene


def bin_frame(cell: Cell, seed: int, view: str) -> tuple[SceneObject, Frame]:
    """A bin of any size, paint and turn, with up to four household objects in it."""
    random = np.random.default_rng(seed)
    between, paints = random.uniform, random.permutation(PAINTS).tolist()
    size, wall = between((0.3, 0.24, 0.08), (0.6, 0.4, 0.25)), between(0.004, 0.012)
    floor = from_xyz_rpy((0.42, 0, wall), (0, 0, between(0, np.pi)))
    form = {"shape": "container", "size": size.tolist(), "wall": wall, "fixed": True}
    tote = SceneObject(id="bin", xyz=(0, 0, 0), attributes={"color": paints[0]}, **form)
    things = [tote := tote.moved(floor @ from_xyz_rpy((0, 0, size[2] / 2 - wall)))]
    for number, corner in enumerate(((1, 1), (1, -1), (-1, 1), (-1, -1))):
        thing = household(str(random.choice(list(HOUSEHOLD))), seed + number)
        if max(shape_of(thing).extent[:2]) < size[1] / 2 - 2 * wall:
            pose = floor @ from_xyz_rpy((*size[:2] * corner / 4.4, 0)) @ thing.pose
            marks = {"color": paints[number + 1]}
            things.append(thing.moved(pose, id=f"thing_{number}", attributes=marks))
    distance, up = between(*VIEWS[view][0]), np.radians(between(*VIEWS[view][1]))
    around = between(-1, 1)
    away = np.array((np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)))
    camera = Camera.looking(floor[:3, 3] + distance * away, floor[:3, 3])
    return tote, World(cell, Scene(objects=(*things, TABLE)), seed=seed).frame(camera, Noise())


def bins(cell: Cell, count: int, seed: int) -> None:
    rows = []
    for view in VIEWS:
        walls, floors, seconds, movable = [], [], list[float](), 0
        for each in seeds(seed, count, f"bins, {view}"):
            true, frame = bin_frame(cell, each, view)
            things = _seen(frame, seconds).objects
            found = [thing for thing in things if thing.attributes.get("category") == "bin"]
            loose = [thing for thing in things if thing.movable and thing.attributes]
            raised = [points[points[:, 2] > 0.03] for points in map(probes, loose)]
            gaps = (distances(pack([true]), points, False) for points in raised if len(points))
            movable += any((gap < 0.004).mean() > 0.6 for gap in gaps)
            if len(found) == 1:
                walls.append(max(distances(pack(found), probes(true), False).max() + 0.002, 0))
                floors.append(abs(bottom(found[0]) + found[0].wall - true.wall))
        errors = [" / ".join(milliseconds(values)) for values in (walls, floors, seconds)]
        rows.append([view, f"{len(walls)} of {count}", movable, *errors])
    columns = ["Rim", "One bin", "With a movable wall", "Wall outside it: mm, median / p90"]
    show("Bins", [*columns, "Floor: mm", "First frame: ms"], rows)


def shelves(cell: Cell, count: int, seed: int) -> None:
    gaps, seconds, movable = [], list[float](), 0
    for each in seeds(seed, count, "shelves"):
        layout, between = shelf_layout(each), np.random.default_rng(each).uniform
        board, true = layout.find("board"), layout.find("red_thing")
        level, up = shape_of(board).top(board.pose), between(0, 0.5)
        middle = np.array((*true.xyz[:2], level + 0.08))
        away = board.pose[:3, :3] @ (-np.cos(up), between(-0.4, 0.4), np.sin(up))
        camera = Camera.looking(middle + between(0.35, 0.45) * away, middle)
        frame = World(cell, layout, seed=each).frame(camera, Noise())
        things = _seen(replace(frame, camera="wrist"), seconds).objects
        loose = [thing for thing in things if thing.movable and thing.attributes]
        wanted = ("red", "yellow", "blue", "purple", "green")
        movable += any(thing.attributes["color"] not in wanted for thing in loose)
        if len(red := [thing for thing in loose if thing.attributes["color"] == "red"]) == 1:
            gaps.append(abs(bottom(red[0]) - level))
    errors = [" / ".join(milliseconds(values)) for values in (gaps, seconds)]
    columns = ["Whole and movable", "With a movable part of the shelf"]
    columns += ["Off its board: mm, median / p90", "First frame: ms"]
    show("An object in a shelf", columns, [[f"{len(gaps)} of {count}", movable, *errors]])


def main(count: int = 30, seed: int = 1000) -> None:
    """The robots stand far below the table, out of sight."""
    file = Cell.load(CELL).file
    away = [robot.moved(from_xyz_rpy((0, 0, -30)) @ robot.pose) for robot in file.robots]
    cell = Cell(file.model_copy(update={"robots": tuple(away)}))
    warm_up()
    bins(cell, count, seed)
    shelves(cell, count, seed)
