"""How objects lie on and in each other. Poses are in the world."""

from math import hypot

from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.base import LEVEL, SupportSurface
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject

TOUCH = 0.003  # metres; a smaller gap under an object is contact


def covers(thing: SceneObject, pose: Array, point: Array, slack: float = 0.0) -> bool:
    """Whether `point` is inside the object's bounds, grown by `slack` a side."""
    return shape_of(thing).covers(pose, point, slack)


def half_height(thing: SceneObject, pose: Array) -> float:
    """From its origin down to its lowest point."""
    return shape_of(thing).reach(-pose[2, :3])


def surface_level(thing: SceneObject, pose: Array, under: Array | None = None) -> float | None:
    """The height at which a solid carries things: its level top, or an upright container's floor.

    A top may slope a little, so this is the height `under` a point, or else at its middle.
    """
    surface = shape_of(thing).support_surface(pose) if thing.solid else None
    return surface and surface.level(under)


def is_over(point: Array, base: SceneObject, base_pose: Array) -> bool:
    """Whether a vertical line through `point` passes through the level solid `base`."""
    level = point.copy()
    level[2] = base_pose[2, 3]
    return covers(base, base_pose, level)


def lies_on(shape: Shape, pose: Array, surface: SupportSurface | None, gap: float = TOUCH) -> bool:
    """Whether a shape lies in a stable pose on a surface, with its centre of mass over it."""
    if surface is None:
        return False
    around = sum(surface.halves) + sum(shape.extent) + hypot(*shape.centre)
    if (
        abs(pose.item(3) - surface.frame.item(3)) > around
        or abs(pose.item(7) - surface.frame.item(7)) > around
    ):
        return False
    rest = shape.stable_poses(pose)[0]
    frame = pose @ rest.frame
    centre = frame[:3, 3]
    return bool(
        frame[2, 2] > LEVEL
        and abs(centre[2] - rest.height - surface.level(centre)) <= gap
        and surface.room(centre) >= 0
    )


def rests_on(
    thing: SceneObject, pose: Array, base: SceneObject, base_pose: Array, gap: float = TOUCH
) -> bool:
    """As `lies_on`, for two objects."""
    surface = shape_of(base).support_surface(base_pose) if thing.id != base.id else None
    return lies_on(shape_of(thing), pose, surface, gap)
