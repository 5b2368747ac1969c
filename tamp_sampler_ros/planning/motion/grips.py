"""Close and open the grippers at a keyframe."""

from contextlib import suppress

import numpy as np

from tamp_sampler_ros.collision.distance import finger_gap
from tamp_sampler_ros.model.plan import Grip
from tamp_sampler_ros.planning.constraints.holding import Burden
from tamp_sampler_ros.planning.failure import PlanningFailure, failure
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import Contact, State

TOUCHING = 2e-4  # metres


def _touching(state: State, label: str, contact: Contact) -> float:
    """The gripper's joint value at which the fingers meet the object, by Newton's method."""
    hand, finger = state.robot.hands[contact.arm], state.world.arms["finger"][contact.arm]
    if not state.shapes[contact.thing].regular:  # its pieces stand out from its surface
        return contact.engaged
    q = state.q.copy()
    q[finger] = contact.engaged
    for _ in range(12):
        gap = finger_gap(state.world, contact.arm, state.body(contact.thing), q)
        if abs(gap) < TOUCHING:
            return float(q[finger])
        q[finger] = hand.advance(q[finger], 0.8 * gap)
    cause = f"the fingers do not close on {state.things[contact.thing].id}"
    raise PlanningFailure(
        cause, failure(state, label, contact.arm, contact.thing, limit="gripper opening")
    )


def force_at_rest(state: State, name: str) -> float | None:
    """What an arm's grip needs if the plan ends before the object has moved."""
    arm = list(state.robot.cell.arms).index(name)
    burden = Burden.of(state)
    with suppress(PlanningFailure):  # it still lies on its support
        burden.slowdown("", state.robot.moved_by[arm], state.q[None])
    return burden.forces.get(arm) or None


def grip(state: State, label: str, contact: Contact) -> Grip:
    """Carry out a grasp or release on `state`, and check its way. Raises PlanningFailure."""
    assert contact.action != "hold"
    arm, thing, grasping = contact.arm, contact.thing, contact.action == "grasp"
    position = _touching(state, label, contact) if grasping else contact.released
    path = np.array([state.q, state.q])
    path[1, state.world.arms["finger"][arm]] = position
    if grasping:
        state.attach(thing, arm)
    gripped, body = state.world.bodies["gripped"], state.body(thing)
    gripped[body] |= 1 << arm
    validator = MotionValidator(state, label, path[0] != path[1], state.q, (contact,))
    if (error := validator.final_check(path)) is not None:
        raise error
    state.q = path[1]
    if not grasping:
        gripped[body] &= ~(1 << arm)
        if state.attachments.held(arm) == thing:
            state.set_down(contact)
    names = {"arm": state.arm_name(arm), "object": state.things[thing].id}
    return Grip.trusted(action=contact.action, position=position, **names)
