"""Whether goals hold in a scene: a simulator's true one, or, with some slack, one that is seen."""

from math import cos

import numpy as np

from tamp_sampler_ros.execution.monitors.scene_changes import displacement
from tamp_sampler_ros.geometry.resting import TOUCH, rests_on
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.mesh import NUDGE
from tamp_sampler_ros.model.goals import Join, Place, id_of
from tamp_sampler_ros.model.pose import invert, separation, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

PLACED, JOINED = 0.003, 0.002  # metres
SLACK = 0.004  # metres by which a camera may misjudge whether a goal holds
UNDERSIDE = 0.005  # metres by which the hidden underside of a surface may be misjudged
OVERHANG = 0.003  # metres by which the grid of a surface may be larger than the object


def _overhang(thing: SceneObject, base: SceneObject) -> float:
    """How far it stands out over a container's sides. A surface does not show that it leans."""
    outer = shape_of(base)
    x, y, _ = (transform(invert(base.pose) @ thing.pose, shape_of(thing).mesh[0]) - outer.centre).T
    length, width, _ = outer.extent
    if outer.round:
        return float(np.hypot(x, y).max()) - length / 2
    return float(max(abs(x).max() - length / 2, abs(y).max() - width / 2))


def _has_settled(thing: SceneObject, base: SceneObject, gap: float, rounded: bool) -> bool:
    """As `rests_on`, for a shape whose curved side may come to rest between two of its faces."""
    shape, pose = shape_of(thing), thing.pose
    frame = pose @ shape.stable_poses(pose)[0].frame
    tilted = frame[2, 2] < cos(NUDGE) and not rounded
    if (surface := shape_of(base).support_surface(base.pose)) is None or tilted:
        return False
    touches = abs(shape.bottom(pose) - surface.level(frame[:3, 3])) <= gap
    return touches and surface.room(frame[:3, 3]) >= 0


def leans(seen: SceneObject, base: SceneObject, earlier: SceneObject) -> bool:
    """Whether a surface rises higher over its base than the object did `earlier`, where it lay.

    Then something props it up, such as a rim under a thin blade that the camera misses.
    """
    if seen.shape != "surface" or not (surface := shape_of(base).support_surface(base.pose)):
        return False
    now, then = shape_of(seen), shape_of(earlier)
    height = now.top(seen.pose) - max(surface.level(seen.pose[:3, 3]), now.bottom(seen.pose))
    return height > then.top(earlier.pose) - then.bottom(earlier.pose) + UNDERSIDE


def reached(goal: Place | Join, scene: Scene, slack: float = 0.0, rounded: bool = False) -> bool:
    """Poses that look alike count as one, since no camera can tell them.

    `slack` is a camera's error in metres. An object that is known to be `rounded` need not lie on
    a face, even if a solid was fitted to it.
    """
    if isinstance(goal, Join):
        part, base = scene.find(id_of(goal.join)), scene.find(id_of(goal.to))
        allowed = JOINED + slack + max(goal.tolerance.xyz)
        if any(goal.tolerance.rpy):  # then only its centre has one place
            relative = invert(base.pose) @ part.pose
            errors = (separation(relative, at.pose)[0] for at in (goal.at, *goal.or_at))
        else:
            wanted = (part.moved(base.pose @ at.pose) for at in (goal.at, *goal.or_at))
            errors = (displacement(part, there) for there in wanted)
        return bool(part.held_by and base.held_by) and min(errors) <= allowed
    thing = scene.find(id_of(goal.place))
    if thing.held_by:
        return False
    if goal.at and displacement(thing, thing.moved(goal.at.pose)) > PLACED + slack:
        return False
    if goal.base is None:
        return True
    base = scene.find(goal.base)
    if shape_of(thing).regular and not rounded:
        return rests_on(thing, thing.pose, base, base.pose, TOUCH + slack)
    if goal.into and _overhang(thing, base) > OVERHANG + slack:
        return False
    gap = TOUCH + slack + UNDERSIDE * (thing.shape == "surface" or rounded)
    return _has_settled(thing, base, gap, rounded)
