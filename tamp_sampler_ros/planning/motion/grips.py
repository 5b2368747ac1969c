"""Close and open the grippers at a keyframe."""

import numpy as np

from tamp_sampler_ros.model.plan import Grip
from tamp_sampler_ros.planning.failure import PlanningFailure, failure
from tamp_sampler_ros.planning.motion.cartesian import finger_gap
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import Contact, State


def _touching(state: State, label: str, contact: Contact) -> float:
    """The gripper's joint value at which the fingers meet the object, by Newton's method."""
    hand, finger = state.robot.hands[contact.arm], state.world.arms["finger"][contact.arm]
    q = state.q.copy()
    q[finger] = contact.closed
    for _ in range(12):
        gap = finger_gap(state.world, contact.arm, state.body(contact.thing), q)
        if abs(gap) < 2e-4:
            return float(q[finger])
        q[finger] = hand.value_for(hand.gap_at(q[finger]) - 1.6 * gap)
    cause = f"the fingers do not close on {state.things[contact.thing].id}"
    raise PlanningFailure(
        cause, failure(state, label, contact.arm, contact.thing, limit="gripper opening")
    )


def grip(state: State, label: str, contact: Contact) -> Grip:
    """Carry out a grasp or release on `state`, checking the fingers' way. Raises Stuck."""
    assert contact.action != "hold"
    arm, thing, grasping = contact.arm, contact.thing, contact.action == "grasp"
    position = _touching(state, label, contact) if grasping else contact.opened
    path = np.array([state.q, state.q])
    path[1, state.world.arms["finger"][arm]] = position
    if grasping:
        state.attach(thing, arm)
    gripped, body = state.world.bodies["gripped"], state.body(thing)
    gripped[body] |= 1 << arm
    guard = MotionValidator(state, label, path[0] != path[1], state.q, (contact,))
    if (stuck := guard.final_check(path)) is not None:
        raise stuck
    state.q = path[1]
    if not grasping:
        gripped[body] &= ~(1 << arm)
        if state.held.get(arm) == thing:
            state.set_down(contact)
    names = {"arm": state.arm_name(arm), "object": state.things[thing].id}
    return Grip.trusted(action=contact.action, position=position, **names)
