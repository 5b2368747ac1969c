"""The statics of keyframes that are solved: whether they hold, and leave everything standing."""

from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.planning.constraints.holding import Burden, strength
from tamp_sampler_ros.planning.failure import Unstable
from tamp_sampler_ros.planning.state import NOTHING, Event, State
from tamp_sampler_ros.robot.efforts import dynamics_of


def check_taking(state: State, label: str, things: tuple[int, ...]) -> None:
    """Raise Unstable if something would tip over as these objects are taken, one after another."""
    if len(state.stability.loose) < 2:
        return
    for number, thing in enumerate(things):
        poses = state.resting(dict.fromkeys(things[:number]))
        if (toppled := state.stability.toppled_by_taking(poses, thing)) is not None:
            raise Unstable(state, label, thing, toppled, taken=True)


def _is_easy(state: State, thing: int, arm: int, easy_load: float) -> bool:
    """Whether an arm bears an object in any posture, and by any grasp."""
    if thing == NOTHING:
        return easy_load >= 0
    return state.mass(thing).least <= easy_load and strength(state, thing, arm).worst <= 1


def check_keyframes(state: State, events: list[Event]) -> None:
    """Raise PlanningFailure if an arm cannot bear a keyframe, or what it lets go of would topple
    something. Each of two hands must bear an object alone, as one does just before or after."""
    stability, easy_loads = state.stability, dynamics_of(state.robot.cell).easy_loads
    for event in events:
        for contact in event.contacts:
            arm, thing = contact.arm, contact.thing
            if not _is_easy(state, thing, arm, easy_loads[arm]):
                grasp = invert(state.hand(arm, event.q)) @ contact.pose
                held = [] if thing == NOTHING else [(thing, arm, grasp, contact.engaged)]
                Burden(state, held).slowdown(event.label, state.robot.moved_by[arm], event.q[None])
            put_down = contact.action == "release" and contact.rests
            if put_down and (event.base in stability.tippable or event.base == NOTHING):
                poses = state.resting({thing: state.settled(thing, contact.pose)})
                toppled = stability.toppled_by_putting(poses, thing)
                if toppled is not None:
                    raise Unstable(state, event.label, thing, toppled, taken=False)
