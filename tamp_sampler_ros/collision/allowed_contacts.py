"""Which bodies are meant to touch, and so what margin each pair keeps."""

import numpy as np

from tamp_sampler_ros.collision.distance import allowed_gap, box_top, underside
from tamp_sampler_ros.collision.margins import CONTACT_MARGIN, EXEMPT, FINGER_FLOOR, GLIDE_TOLERANCE
from tamp_sampler_ros.collision.model import (
    ANY_CONTACT,
    MATING_CONTACT,
    NO_CONTACT,
    BodyRecord,
    CollisionModel,
)
from tamp_sampler_ros.geometry.gjk import Gap
from tamp_sampler_ros.geometry.spatial import NULL, read
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array

ENVELOPE = np.inf
"""The `underside` of a link that passes over all objects, and only guards against other links."""


@small
def _link_margin(world: CollisionModel, link: BodyRecord, thing: BodyRecord) -> float:
    if link.underside == ENVELOPE:
        return EXEMPT
    if link.hand >= 0:
        arm = 1 << link.hand
        if thing.gripped & arm:
            return EXEMPT
        if thing.hidden_by >= 0 and world.bodies[thing.hidden_by].touched & arm:
            return EXEMPT
        if link.finger and (thing.touched & arm or box_top(thing, read(thing.world)) <= link.floor):
            return 0.0
    if not thing.moves and box_top(thing, read(thing.world)) <= link.underside + GLIDE_TOLERANCE:
        return EXEMPT
    return world.clearance


@small
def finger_floor(world: CollisionModel, link: BodyRecord, thing: BodyRecord) -> float:
    """Below which a finger may come close to parts of an object, such as to a tray's floor."""
    applies = link.finger and link.floor > -np.inf and thing.owner >= 0
    return link.floor if applies and _link_margin(world, link, thing) > 0.0 else -np.inf


@inner
def margin(world: CollisionModel, first: int, second: int) -> float:
    """The distance that two bodies must keep, for first < second: the clearance, but less
    where contact is meant, and EXEMPT where they are not checked."""
    a, b = world.bodies[first], world.bodies[second]
    if not (a.moves or b.moves):
        return EXEMPT
    if b.owner < 0:
        return world.link_margins[first, second]
    if a.owner < 0:
        return _link_margin(world, a, b)
    if (a.hidden_by == second and b.touched) or (b.hidden_by == first and a.touched):
        return EXEMPT
    if (a.keep_out and b.contact == ANY_CONTACT) or (b.keep_out and a.contact == ANY_CONTACT):
        return world.clearance
    if (
        a.contact == ANY_CONTACT
        or b.contact == ANY_CONTACT
        or (a.contact == MATING_CONTACT and b.contact == MATING_CONTACT)
    ):
        return CONTACT_MARGIN
    return world.clearance


@inner
def shortfall(world: CollisionModel, first: int, second: int, extra: float) -> Gap:
    """How much two bodies lack of their margin plus `extra`; not positive if they keep it."""
    a, b = world.bodies[first], world.bodies[second]
    wanted = margin(world, first, second) + extra
    if wanted == EXEMPT:
        return 0.0, NULL, NULL
    gap, normal, point = allowed_gap(world, a, b, finger_floor(world, a, b), wanted, wanted)
    return wanted - gap, normal, point


@inner
def clear_contacts(bodies: Records[BodyRecord]) -> None:
    """Forget the contact that was meant."""
    for index in range(len(bodies)):
        body = bodies[index]
        body.touched, body.floor, body.contact = 0, -np.inf, NO_CONTACT


@inner
def mark_contact(
    world: CollisionModel, arm: int, index: int, world_T_thing: Array, low: bool
) -> float:
    """Note that an arm takes or leaves body `index`. Returns the height of its underside.

    The fingers on a `low` object may come close to what is under it.
    """
    body = world.bodies[index]
    body.touched |= 1 << arm
    level = underside(world, body, read(world_T_thing))
    for link in range(len(world.link_margins) if low else 0):
        if world.bodies[link].hand == arm:
            world.bodies[link].floor = level + FINGER_FLOOR
    return level
