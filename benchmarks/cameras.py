"""Cameras: the time to draw and to decode a frame, and the error of hand-eye calibration."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.perception_scenes import nudged
from benchmarks.report import show
from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, separation
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.calibration.hand_eye import calibrate_mount
from tamp_sampler_ros.perception.calibration.refinement import NoMatch
from tamp_sampler_ros.perception.camera.point_cloud import cloud_of
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.guiding import lead
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.world import World

JOINT_NOISE = 2e-4  # radians
KINDS = {
    "Images": CameraEntry(),
    "JPEG and compressedDepth": CameraEntry(color="c/compressed", depth="d/compressedDepth"),
    "Organised cloud": CameraEntry(points="points"),
    "Unorganised cloud": CameraEntry(points="points"),
}


def around(cell: Cell, camera: str, count: int, tilt: float, distance: float = 0.35) -> list[Array]:
    """Configurations that keep aiming at a point about `distance` metres before the camera at home,
    tilted by `tilt` radians to `count` sides in turn, and turned to and fro about its axis."""
    arm, home = cell.arm(cell.camera(camera).arm or ""), cell.camera_pose(camera, cell.home)
    camera_T_tcp, postures = invert(home) @ cell.tcp_pose(arm.name, cell.home), []
    for number, side in enumerate(np.linspace(0, 2 * np.pi, count, endpoint=False)):
        turn = tilt * np.array((np.cos(side), np.sin(side), 1.5 * (-1) ** number))
        aim = home @ from_xyz_rpy((0, -0.15, distance), turn)
        tcp = aim @ from_xyz_rpy((0, 0, -0.85 * distance)) @ camera_T_tcp
        postures.append(q := cell.home.copy())
        q[list(arm.joints)] = lead(cell, arm.name, cell.home, tcp).positions[-1]
    return postures


def _milliseconds(work: Callable[[], object]) -> str:
    times = []
    for _ in range(21):
        began = time.thread_time()
        work()
        times.append(time.thread_time() - began)
    return f"{1000 * np.median(times):.1f}"


def frames(cell: Cell, seed: int) -> None:
    from tamp_sampler_ros.ros.cameras.messages import CameraMessages, cloud_to_msg

    world = World(cell, layout := arrange("sorting", seed))
    cameras = SimulatedCameras(cell, layout.camera.camera())
    rows = [(f"Draw {n}", _milliseconds(partial(cameras.frame, world, n))) for n in cameras.names]
    frame = cameras.frame(world, "overhead")
    for kind, entry in KINDS.items():
        capture = (messages := CameraMessages("overhead", entry)).capture(frame, "optical")
        if kind == "Unorganised cloud":
            seen, header = frame.depth > 0, capture["points"].header
            parts = cloud_of(frame)[seen][None], frame.color[seen][None]
            capture = {"points": cloud_to_msg(*parts, header)}
        rows.append((f"Decode: {kind}", _milliseconds(partial(messages.frame, capture))))
    show("One frame of 640×480", ("Step", "CPU ms"), rows)


def hand_eye(cell: Cell, count: int, seed: int) -> None:
    body, wrist, errors = RobotBody(cell), cell.camera("wrist"), []
    for each in range(seed, seed + count):
        layout, random = arrange("sorting", each), np.random.default_rng(each)
        world, shots = World(cell, layout, seed=each), []
        cameras = SimulatedCameras(cell, layout.camera.camera())
        for q in around(cell, wrist.name, 8, 0.5):
            world.set_joints(q)
            told = q + random.normal(0, JOINT_NOISE, len(q))
            shots.append((cameras.frame(world, wrist.name), told))
        guess = nudged(mount := cell.mounts[wrist.name], 0.05, 5.0, random)
        try:
            errors.append(separation(calibrate_mount(body, shots, wrist.link, guess).pose, mount))
        except NoMatch as error:
            print(f"{each}: {error}")
    spread = np.percentile(np.multiply(errors, (1000, 180 / np.pi)), (50, 100), axis=0).T
    row = [f"{len(errors)} of {count}", *(f"{median:.2f} / {most:.2f}" for median, most in spread)]
    show("Hand-eye from 8 frames; median / worst", ("Calibrated", "mm", "Degrees"), [row])


def main(count: int = 10, seed: int = 1000) -> None:
    cell = Cell.load(config_path("cells", "dual_panda_cameras.yaml"))
    frames(cell, seed)
    hand_eye(cell, count, seed)
