"""What the perception tests share."""

from functools import cache

import numpy as np
from scipy.optimize import least_squares

from benchmarks.perception_scenes import TABLE, camera_at
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject, decode_voxels
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.fitting.solids import distances, pack, probes
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.world import World

CELL_FILE = config_path("cells", "dual_panda.yaml")
CAMERA = camera_at(1.2)
STEREO = Noise()


class Grain(Noise):
    """A camera with sharp edges, whose pixels err by 2 mm, each on its own."""

    def spoil(self, color, depth, random):
        seen = (depth > 0) & (random.random(depth.shape) >= 0.03)
        return color, ((depth + random.normal(0, 0.002, depth.shape)) * seen).astype(np.float32)


SHARP = Grain()


@cache
def cell():
    return Cell.load(CELL_FILE)


def box(name, x, y, color="red", size=(0.05, 0.05, 0.05), on=0.0, yaw=0.0, **more):
    fields = {"shape": "box", "size": size, "rpy": (0, 0, yaw), "attributes": {"color": color}}
    return SceneObject(id=name, xyz=(x, y, on + size[2] / 2), **fields | more)


def cylinder(name, x, y, color="red", radius=0.055, height=0.02, on=0.0, **more):
    fields = {"shape": "cylinder", "radius": radius, "height": height}
    return SceneObject(
        id=name, xyz=(x, y, on + height / 2), attributes={"color": color}, **fields | more
    )


def world_of(*things):
    return World(cell(), Scene(objects=(*things, TABLE)))


def look(world, perceiver=None, camera=CAMERA, noise=STEREO):
    percept = (perceiver or Perceiver(cell())).update(world.frame(camera, noise), world.q)
    assert percept.trusted, percept.reason
    return percept


def reach(xyz, finger=0.04, name="left", yaw=0.0):
    """Joint values with that hand pointing down at `xyz`."""
    arm, q = cell().arm(name), cell().home.copy()
    target = from_xyz_rpy(xyz, (np.pi, 0, yaw))

    def miss(values):
        q[list(arm.joints)] = values
        return (cell().tcp_pose(name, q) - target)[:3].ravel()

    assert abs(miss(least_squares(miss, q[list(arm.joints)]).x)).max() < 1e-4
    q[arm.finger] = finger
    return q


def found(scene):
    """The objects, without the table, hidden space and obstacles."""
    return [thing for thing in scene.objects if thing.attributes]


def occupied(scene, points, slack):
    """Which world points are within `slack` of something in the scene."""
    result = (
        distances(pack([t for t in scene.objects if t.solid or t.movable]), points, False).min(0)
        < slack
    )
    for thing in scene.objects:
        if thing.points is not None:
            gaps = abs(points[:, None] - probes(thing)).max(2).min(1)
            result |= gaps < thing.resolution / 2 + slack
        elif thing.voxels and not thing.unknown:
            low, high = np.split(decode_voxels(thing.voxels) * thing.resolution, 2, axis=1)
            local = (points - thing.xyz)[:, None]
            result |= (np.maximum(low - local, local - high).max(2) < slack).any(1)
        elif thing.shape == "heightmap":
            heights = np.pad(thing.heights, 1)
            local = (points - thing.xyz) @ thing.pose[:3, :3]
            index = np.floor(local[:, 1::-1] / thing.resolution + np.divide(heights.shape, 2))
            top = heights[tuple(np.clip(index, 0, np.subtract(heights.shape, 1)).astype(int).T)]
            result |= (top > 0) & (local[:, 2] < top + slack)
    return result
