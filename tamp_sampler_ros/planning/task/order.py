"""Which action may come next, given what rests on what."""

from tamp_sampler_ros.planning.actions.base import Action
from tamp_sampler_ros.planning.constraints.spots import HAND_ROOM, Disc, stretch
from tamp_sampler_ros.planning.state import NOTHING, State


def taken_places(state: State, actions: list[Action]) -> list[Disc]:
    """The discs that the hands will need for `actions`."""
    discs = []
    for action in actions:
        if action.thing != NOTHING:
            radius = HAND_ROOM + max(state.shapes[action.thing].extent[:2]) / 4
            points = state.poses[action.thing][:3, 3], action.spot(state)
            discs += [(point[0], point[1], radius) for point in points if point is not None]
    return discs


def buried(state: State, things: set[int]) -> set[int]:
    """`things`, and all that they carry."""
    found, fresh = set(things), list(things)
    while fresh:
        above = set(state.load_of(fresh.pop())) - found
        found |= above
        fresh += above
    return found


def next_action(state: State, pending: list[Action], last_arm: int) -> Action | None:
    """Of the actions whose ground will stay where it is, the one that needs least clearing and
    suits the arm that was not used last."""
    waiting = set(pending)
    free = [action for action in pending if waiting.isdisjoint(action.after)]
    if len(pending) == 1 or (free and free[0].taught):
        return free[0] if free else None
    unsettled = buried(state, {action.thing for action in pending})
    ranked: list[tuple[int, int, Action]] = []
    for action in free:
        ground = action.ground(state)
        if not action.final and (not ground or ground & unsettled):
            continue
        point = state.poses[action.thing][:3, 3].tolist()
        nearest = min(range(len(state.robot.hands)), key=lambda arm: stretch(state, arm, point))
        clearing = len(state.load_of(action.thing)) + action.spot_is_taken(state, pending)
        busy = state.holder(action.thing) == NOTHING and nearest in state.attachments
        ranked.append((2 * clearing + 4 * busy + (nearest == last_arm), len(ranked), action))
        if ranked[-1][0] == 0:
            break
    return min(ranked)[2] if ranked else None
