"""Calibrate each camera that there are frames of, and the robots' bases, into one cell file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, invert, to_xyz_rpy
from tamp_sampler_ros.perception.calibration.hand_eye import calibrate_mount
from tamp_sampler_ros.perception.calibration.refinement import NoMatch, Result, calibrate
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import ROOT

Shots = Sequence[tuple[Frame, Array]]
"""Frames of one camera, each with its joint values."""


@dataclass
class CellCalibration:
    """`file` has the new poses. By camera: `results`, whose poses are in its `parent`, the kind of
    `meshes` that a fixed one was matched to, and the reasons of `failures`."""

    file: CellFile
    results: dict[str, Result] = field(default_factory=dict)
    meshes: dict[str, str] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


def _best_match(
    bodies: Mapping[str, RobotBody], shots: Shots, guess: Array, bases: bool
) -> tuple[str, Result]:
    results, failure = {}, NoMatch()
    for kind, body in bodies.items():
        try:
            results[kind] = calibrate(body, shots, guess, bases)
        except NoMatch as error:
            failure = error
    if not results:
        raise failure
    return min(results.items(), key=lambda item: item[1].residual)


def calibrate_cell(
    cell: Cell,
    shots: Mapping[str, Shots],
    guesses: Mapping[str, Array],
    meshes: Sequence[str] = ("collision", "visual"),
    bases: bool = True,
) -> CellCalibration:
    """`guesses` are each camera's rough pose in its link. An unnamed camera's name is empty.

    With `bases`, the first fixed camera that sees all robots refines where they stand, and the
    other cameras are matched to the robots there.
    """

    @cache
    def bodies(of: Cell) -> dict[str, RobotBody]:
        return {kind: RobotBody(of, visual=kind == "visual") for kind in meshes}

    def attempt(name: str, of: Cell, with_bases: bool) -> Result | None:
        camera, rest = of.cameras.get(name), shots[name][0][1]
        try:
            if camera and camera.moves:
                result = calibrate_mount(RobotBody(of), shots[name], camera.link, guesses[name])
            else:
                link = of.link_pose(camera.link if camera else ROOT, rest)
                kind, found = _best_match(bodies(of), shots[name], link @ guesses[name], with_bases)
                link = (
                    Cell(_placed(of.file, found)).link_pose(camera.link, rest) if camera else link
                )
                result, done.meshes[name] = replace(found, pose=invert(link) @ found.pose), kind
        except NoMatch as error:
            done.failures[name] = str(error)
            return None
        done.results[name] = result
        done.failures.pop(name, None)
        return result

    done = CellCalibration(cell.file)
    fixed = [name for name in shots if not (name and cell.cameras[name].moves)]
    first = next(filter(None, (attempt(name, cell, True) for name in fixed if bases)), None)
    if first and first.bases:
        cell = Cell(_placed(cell.file, first))
    for name in shots:  # with no base refined as asked, a fixed camera's failure stands
        if name not in done.results and (first or not bases or name not in fixed):
            attempt(name, cell, False)
    cameras = dict(cell.file.cameras)
    for name in cameras.keys() & done.results.keys():
        xyz, rpy = to_xyz_rpy(done.results[name].pose)
        cameras[name] = cameras[name].model_copy(update={"xyz": xyz, "rpy": rpy})
    done.file = cell.file.model_copy(update={"cameras": cameras})
    return done


def _placed(file: CellFile, result: Result) -> CellFile:
    """With the robots on the result's bases."""
    robots = (
        r.moved(result.bases[n]) if n in result.bases else r for n, r in enumerate(file.robots)
    )
    return file.model_copy(update={"robots": tuple(robots)})
