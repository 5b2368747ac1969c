"""A bar, two Pandas and a handover written by hand: execution is tested without the planner."""

from functools import cache

import numpy as np
import pinocchio as pin
from scipy.optimize import least_squares

from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.scenarios.household import household
from tamp_sampler_ros.simulation.scenarios.layout import Layout

TABLE = SceneObject(id="table", shape="box", size=(1.6, 1.8, 0.05), xyz=(0, 0, -0.025), fixed=True)
BAR = SceneObject(
    id="bar",
    shape="box",
    size=(0.04, 0.22, 0.04),
    xyz=(0.3, 0.1, 0.02),
    attributes={"color": "red"},
)
GOAL = (0.3, -0.1, 0.02)


@cache
def load_cell(name="dual_panda"):
    return Cell.load(config_path("cells", f"{name}.yaml"))


def mug_and_tool(tool="hammer"):
    """Two meshes in the left arm's reach. The mug belongs in a tray, and the tool on a mat."""
    tray = SceneObject(
        id="tray", xyz=(0.4, 0.2, 0.015), shape="container", size=(0.18, 0.18, 0.03), wall=0.006
    )
    mat = SceneObject(id="mat", xyz=(0.15, 0.2, 0.005), shape="box", size=(0.24, 0.3, 0.01))
    meshes = household("mug", 0, 0.33, 0.5, 1.0), household(tool, 1, 0.52, 0.55, 1.3)
    goals = [{"place": "mug", "into": "tray"}, {"place": tool, "onto": "mat"}]
    return Layout(objects=(TABLE, tray, mat, *meshes), goals=goals)


def mug_and_loaf():
    """A problem with a mesh and a surface: as `mug_and_tool`, with a small loaf for the tool."""
    table, tray, mat, mug, _ = (layout := mug_and_tool()).objects
    along, across = np.linspace(-1, 1, 24), np.linspace(-1, 1, 10)[:, None]
    heights = 0.05 - 0.008 * along**2 - 0.012 * across**4
    loaf = SceneObject(
        id="loaf",
        shape="surface",
        heights=heights.tolist(),
        resolution=0.004,
        xyz=(0.52, 0.55, heights.max() / 2),
        rpy=(0, 0, 0.4),
    )
    goals = layout.goals[0], {"place": "loaf", "onto": "mat"}
    start = load_cell().named(load_cell().home)
    return Problem(objects=(table, tray, mat, mug, loaf), goals=goals, start=start)


def reach(cell, arm, q, pose):
    """`q` with one arm's TCP at `pose`."""
    joints = list(cell.arms[arm].joints)

    def placed(values):
        result = q.copy()
        result[joints] = values
        return result

    def error(values):
        off = pin.log6(invert(pose) @ cell.tcp_pose(arm, placed(values))).vector
        return np.r_[off, 1e-3 * (values - q[joints])]

    bounds = cell.limits.lower[joints], cell.limits.upper[joints]
    return placed(least_squares(error, q[joints], bounds=bounds).x)


@cache
def handover():
    """The left hand lifts the bar, the right one takes it over and puts it down at GOAL."""
    cell, steps = load_cell(), []
    joints = [joint for arm in cell.arms.values() for joint in arm.joints]
    q = cell.home

    def go(arm, y, z):
        nonlocal q
        side = 1 if arm == "left" else -1
        lean = from_xyz_rpy((0.3, y, z), (-0.5 * side, 0, 0))
        goal = reach(cell, arm, q, lean @ from_xyz_rpy(rpy=(np.pi, 0, -side * np.pi / 2)))
        seconds = 1.2 * np.sqrt(abs(goal - q).max())
        steps.append(
            straight(tuple(cell.joints[j] for j in joints), q[joints], goal[joints], seconds)
        )
        q = goal

    def grip(action, arm):
        position = 0.02 if action == "grasp" else 0.04
        steps.append(Grip(action=action, arm=arm, object="bar", position=position))

    go("left", 0.17, 0.12)
    go("left", 0.17, 0.025)
    grip("grasp", "left")
    go("left", 0.07, 0.205)
    go("right", -0.11, 0.28)
    go("right", -0.07, 0.205)
    grip("grasp", "right")
    grip("release", "left")
    go("left", 0.13, 0.3)
    go("right", -0.17, 0.026)
    grip("release", "right")
    go("right", -0.17, 0.12)
    problem = Problem(objects=(TABLE, BAR), goals=[{"place": "bar", "at": {"xyz": GOAL}}])
    return problem, Plan(solved=True, steps=tuple(steps))
