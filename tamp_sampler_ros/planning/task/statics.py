"""The statics of keyframes that are solved: whether they hold, and leave everything standing."""

from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.planning.constraints.holding import Burden, may_slip
from tamp_sampler_ros.planning.failure import Unstable
from tamp_sampler_ros.planning.state import NOTHING, Contact, Event, State
from tamp_sampler_ros.robot.efforts import dynamics_of


def check_taking(state: State, label: str, things: tuple[int, ...]) -> None:
    """Raise Unstable if something would tip over as these objects are taken, one after another."""
    if len(state.stability.loose) < 2:
        return
    for number, thing in enumerate(things):
        poses = state.resting(dict.fromkeys(things[:number]))
        if (toppled := state.stability.toppled_by_taking(poses, thing)) is not None:
            raise Unstable(state, label, thing, toppled, taken=True)


def _is_easy(state: State, contact: Contact) -> bool:
    most = dynamics_of(state.robot.cell).easy_loads[contact.arm]
    if contact.thing == NOTHING:
        return most >= 0
    light = state.mass(contact.thing).least <= most
    return light and not may_slip(state, contact.thing, contact.arm)


def check_keyframes(state: State, events: list[Event]) -> None:
    """Raise PlanningFailure if an arm cannot bear a keyframe, or what it lets go of would topple
    something. Each of two hands must bear an object alone, as one does just before or after."""
    stability = state.stability
    for event in events:
        for contact in event.contacts:
            arm, thing = contact.arm, contact.thing
            if not _is_easy(state, contact):
                grasp = invert(state.hand(arm, event.q)) @ contact.pose
                held = [] if thing == NOTHING else [(thing, arm, grasp, contact.engaged)]
                Burden(state, held).slowdown(event.label, state.robot.moved_by[arm], event.q[None])
            on_loose = event.base in stability.tippable or event.base == NOTHING
            if contact.action == "release" and contact.rests and on_loose:
                poses = state.resting({thing: state.settled(thing, contact.pose)})
                toppled = stability.toppled_by_putting(poses, thing)
                if toppled is not None:
                    raise Unstable(state, event.label, thing, toppled, taken=False)
