"""How solids lie on and in each other, worked out apart from the product."""

from math import cos, hypot, radians, sqrt

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject

FLAT = cos(radians(2))
TOUCH = 0.003  # metres; a smaller gap under an object is contact


def up_axis(thing: SceneObject, pose: Array) -> int | None:
    """The object's axis that is vertical within 2°, if it then lies on a flat face."""
    for axis, rise in enumerate(pose[2, :3].tolist()):
        if abs(rise) > FLAT and (axis == 2 or not thing.round):
            return axis
    return None


def half_height(thing: SceneObject, pose: Array) -> float:
    """From its centre to its highest point, which is as far as to its lowest."""
    x, y, z = pose[2, :3].tolist()
    length, width, height = thing.extent
    across = sqrt(x * x + y * y) * length if thing.round else abs(x) * length + abs(y) * width
    return (across + abs(z) * height) / 2


def covers(thing: SceneObject, pose: Array, point: Array, slack: float = 0.0) -> bool:
    """Whether `point` is inside the object's outline, grown by `slack` a side."""
    x, y, z = ((point - pose[:3, 3]) @ pose[:3, :3]).tolist()
    length, width, height = (side / 2 + slack for side in thing.extent)
    within = hypot(x, y) <= length if thing.round else abs(x) <= length and abs(y) <= width
    return within and abs(z) <= height


def surface_level(thing: SceneObject, pose: Array, under: Array | None = None) -> float | None:
    """The height at which it carries things: its level top, or an upright container's floor.

    A top may slope a little, so this is the height `under` a point, or else at its middle.
    """
    if not thing.solid or (axis := up_axis(thing, pose)) is None:
        return None
    inside = thing.wall is not None and pose[2, 2] > FLAT
    rise = (thing.wall or 0.0) - thing.extent[2] / 2 if inside else thing.extent[axis] / 2
    x, y, z = pose[:3, axis].tolist()
    slope = 0.0 if under is None else x * (under[0] - pose[0, 3]) + y * (under[1] - pose[1, 3])
    return float(pose[2, 3] + rise / abs(z) - slope / z)


def is_over(point: Array, base: SceneObject, base_pose: Array) -> bool:
    """Whether a vertical line through `point` passes through the level solid `base`."""
    level = point.copy()
    level[2] = base_pose[2, 3]
    return covers(base, base_pose, level)


def rests_on(
    thing: SceneObject, pose: Array, base: SceneObject, base_pose: Array, gap: float = TOUCH
) -> bool:
    """Whether it lies flat on `base`, or on that container's floor, with its centre over it."""
    level, axis = surface_level(base, base_pose, pose[:3, 3]), up_axis(thing, pose)
    if level is None or axis is None or thing.id == base.id:
        return False
    bottom = pose[2, 3] - thing.extent[axis] / 2
    return bool(abs(bottom - level) <= gap) and is_over(pose[:3, 3], base, base_pose)
