"""What `replay` asks of objects at rest, and of the end of a plan."""

import numpy as np
import replay_resting as resting
from replay_bodies import SKIN, separation_of
from scipy.spatial import ConvexHull, QhullError
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.model.goals import Join, Place, Tolerance
from tamp_sampler_ros.model.pose import transform

ASKEW = 0.02  # radians by which a goal pose may be missed


def bottom(world, name):
    """The height of its lowest point; of a face that is nearly level, that of the face's middle."""
    thing, pose = world.things[name], world.poses[name]
    axis = resting.up_axis(thing, pose)
    depth = resting.half_height(thing, pose) if axis is None else thing.extent[axis] / 2
    return pose[2, 3] - depth


def supports(world, name):
    """The level of each unheld solid whose surface the object stands on, wholly or in part."""
    levels = {}
    for other, base in world.things.items():
        level = resting.surface_level(base, world.poses[other], world.poses[name][:3, 3])
        if other == name or level is None or world.holders(other):
            continue
        if abs(level - bottom(world, name)) <= resting.TOUCH:
            lowered = world.poses[name].copy()
            lowered[2, 3] -= resting.TOUCH + 3 * SKIN
            floor = (
                world.shapes[other][:1] if base.wall and level < world.poses[other][2, 3] else None
            )
            under = floor or world.shapes[other]
            if separation_of(world.shapes[name], lowered, under, world.poses[other]) <= 0:
                levels[other] = level
    return levels


def is_stable(world, name, bases):
    """Whether it lies level, with its centre over one of `bases` or between those it bridges."""
    thing, pose = world.things[name], world.poses[name]

    def carried(point):
        return any(resting.is_over(point, world.things[b], world.poses[b]) for b in bases)

    lying = thing.round and abs(pose[2, 2]) < np.sin(np.radians(2))
    if resting.up_axis(thing, pose) is None and not lying:
        return False
    if carried(pose[:3, 3]):
        return True
    grid = transform(pose, (np.indices((15,) * 3).reshape(3, -1).T / 14 - 0.5) * thing.extent)
    under = grid[grid[:, 2] < bottom(world, name) + 0.002]
    points = [p[:2] for p in under if resting.covers(thing, pose, p, 1e-6) and carried(p)]
    try:
        sides = ConvexHull(np.reshape(points, (-1, 2)), qhull_options="QJ").equations
    except (QhullError, ValueError):
        return False
    return bool((sides @ (*pose[:2, 3], 1) < 1e-6).all())


def _is_at(thing, pose, target, metres, tolerance):
    """Both poses are in the frame along whose axes `tolerance` is given."""
    shift = np.maximum(np.abs(pose[:3, 3] - target[:3, 3]) - tolerance.xyz, 0)
    if thing.round:
        turn = Rotation.align_vectors([pose[:3, 2].copy()], [target[:3, 2].copy()])[0]
    else:
        turn = Rotation.from_matrix(pose[:3, :3] @ target[:3, :3].T)
    excess = np.linalg.norm(np.maximum(np.abs(turn.as_rotvec()) - tolerance.rpy, 0))
    if thing.round and np.count_nonzero(tolerance.rpy) == 1:  # its spin is free on top of that turn
        axis, most = np.eye(3)[np.argmax(tolerance.rpy)], min(max(tolerance.rpy), np.pi)
        allowed = Rotation.from_rotvec(np.outer(np.linspace(-most, most, 2001), axis))
        excess = np.arccos(min((allowed.apply(target[:3, 2].copy()) @ pose[:3, 2]).max(), 1))
    return np.linalg.norm(shift) <= metres and excess <= ASKEW


def _is_in(world, name, container):
    return any(
        level < world.poses[container][2, 3]
        if base == container
        else _is_in(world, base, container)
        for base, level in supports(world, name).items()
        if level < world.poses[name][2, 3]
    )


def _check_place(world, goal):
    name = goal.place
    thing, pose = world.things[name], world.poses[name]
    assert not world.holders(name), f"{name} is still held"
    if goal.base:
        over = resting.is_over(pose[:3, 3], world.things[goal.base], world.poses[goal.base])
    if goal.onto:
        bases = supports(world, name)
        on = goal.onto in bases and (over or len(bases) > 1) and is_stable(world, name, bases)
        assert on, f"{name} is not on {goal.onto}"
    if goal.into:
        inside = over and _is_in(world, name, goal.into)
        assert inside, f"{name} is not in {goal.into}"
    if goal.at:
        assert _is_at(thing, pose, goal.at.pose, 0.003, Tolerance()), f"{name} is not at its goal"


def _check_join(world, goal):
    assert all(map(world.holders, (goal.join, goal.to))), "a part of the join is not held"
    pose = np.linalg.inv(world.poses[goal.to]) @ world.poses[goal.join]
    assert any(
        _is_at(world.things[goal.join], pose, form.pose, 0.002, goal.tolerance)
        for form in (goal.at, *goal.or_at)
    ), f"{goal.join} is not joined to {goal.to}"


def _check_keyframes(world, problem):
    """Each carried object ends over the spot where its last keyframe lets it go."""
    poses = {thing.id: thing.pose for thing in problem.objects}
    grasps, slack = {}, {}
    for keyframe in problem.keyframes:
        if name := keyframe.carried:
            grasp = grasps.setdefault(
                (keyframe.arm, name), np.linalg.inv(keyframe.pose) @ poses[name]
            )
            poses[name] = keyframe.pose @ grasp
            if keyframe.gripper == "open":
                slack[name] = np.linalg.norm(keyframe.tolerance.xyz) + 0.003
                del grasps[keyframe.arm, name]
    for name in slack.keys() - {name for _, name in grasps}:
        assert not world.holders(name), f"{name} is still held"
        missed = np.linalg.norm(world.poses[name][:2, 3] - poses[name][:2, 3])
        assert missed <= slack[name], f"{name} is {missed:.3f} m from its last keyframe"


def check_goals(world, problem):
    for goal in problem.goals:
        if isinstance(goal, Place):
            _check_place(world, goal)
        elif isinstance(goal, Join):
            _check_join(world, goal)
        else:
            for joint, value in goal.joints.items():
                missed = abs(world.q[world.cell.index[joint]] - value)
                if world.cell.limits.upper[world.cell.index[joint]] > 1e5:  # it turns endlessly
                    missed = abs(np.angle(np.exp(1j * missed)))
                assert missed < 1e-4, f"{joint} is not at its goal"
    _check_keyframes(world, problem)
