"""New problems from an example: the same goals, with objects moved about and resized."""

import numpy as np

from tamp_sampler_ros.geometry.resting import half_height, rests_on
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.goals import Join, Place, handled_by
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject

SHIFT = 0.12  # metres, the usual size of a move
LARGE = 0.25  # a fixed object that is longer than this is furniture, and stays


def _shifted(thing: SceneObject, base: SceneObject, rng: np.random.Generator) -> Array:
    """A change of pose that keeps the object on its base."""
    surface = shape_of(base).support_surface(base.pose)
    assert surface is not None
    frame = surface.frame
    local = invert(frame)[:2] @ (*thing.xyz, 1)
    room = np.array(surface.halves) - max(shape_of(thing).stable_poses(thing.pose)[0].halves)
    room = np.maximum(room * (0.7 if surface.round else 1), np.abs(local))
    step = frame[:3, :2] @ (np.clip(local + rng.normal(0, SHIFT, 2), -room, room) - local)
    turn = rng.normal(0, 1.5 if room.min() > LARGE else 0.1)
    return from_xyz_rpy(thing.xyz + step, (0, 0, turn)) @ from_xyz_rpy(np.negative(thing.xyz))


def _resized(thing: SceneObject, rng: np.random.Generator) -> SceneObject:
    x, y, z = (thing.extent * rng.uniform(0.85, 1.15, 3)).tolist()
    changed = thing.model_copy(
        update={"radius": x / 2, "height": z} if thing.round else {"size": (x, y, z)}
    )
    rise = half_height(changed, thing.pose) - half_height(thing, thing.pose)
    return changed.moved(from_xyz_rpy((0, 0, rise)) @ thing.pose)


def vary(problem: Problem, rng: np.random.Generator) -> Problem:
    """Small things slide on what carries them, and take their load along."""
    solids = sorted((t for t in problem.objects if t.solid), key=lambda thing: thing.xyz[2])
    sized = handled_by(goal for goal in problem.goals if isinstance(goal, Place) and not goal.at)
    sized -= handled_by(goal for goal in problem.goals if isinstance(goal, Join))
    changes: dict[str, Array] = {}
    for thing in solids:
        bases = [base for base in solids if rests_on(thing, thing.pose, base, base.pose)]
        sized -= {base.id for base in bases}
        small = not thing.fixed or max(thing.extent[:2]) < LARGE
        if bases and bases[-1].id in changes:
            changes[thing.id] = changes[bases[-1].id]
        elif bases and small and not thing.held_by and not problem.keyframes:
            changes[thing.id] = _shifted(thing, bases[-1], rng)
    objects = []
    for thing in problem.objects:
        resized = _resized(thing, rng) if thing.id in sized & changes.keys() else thing
        objects.append(
            resized.moved(changes[thing.id] @ resized.pose) if thing.id in changes else thing
        )
    return problem.model_copy(update={"objects": tuple(objects)})
