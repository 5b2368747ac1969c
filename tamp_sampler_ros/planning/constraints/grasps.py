"""Ask an arm's end effector for the grasps of an object, as the state has it."""

from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.model.pose import Array, Triple, invert
from tamp_sampler_ros.planning.constraints.holding import overload
from tamp_sampler_ros.planning.constraints.placements import lying
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS, Relaxation
from tamp_sampler_ros.planning.state import Refusal, State
from tamp_sampler_ros.robot.end_effectors.base import GraspRequest, Grasps, GraspTable

SAME_UP = 0.99  # the cosine within which two ways up are one


def up_of(pose: Array) -> Triple:
    """Up, in the frame at `pose`."""
    x, y, z = pose[2, :3].tolist()
    return x, y, z


def _request(
    state: State, thing: int, floors: list[Triple], relaxed: Relaxation, shared: bool
) -> GraspRequest:
    up, distinct = up_of(state.poses[thing]), list[Triple]()
    for floor in () if thing in state.overhanging else floors:
        alike = (
            o
            for o in (up, *distinct)
            if o[0] * floor[0] + o[1] * floor[1] + o[2] * floor[2] > SAME_UP
        )
        if (floor := next(alike, floor)) not in distinct:
            distinct.append(floor)
    margins = KEYFRAME_PADDING, state.world.clearance + KEYFRAME_PADDING
    return GraspRequest(
        up, tuple(distinct), *margins, shared, relaxed.narrow, relaxed.askew, relaxed.thorough
    )


def grasps_of(
    state: State, thing: int, arm: int, floors: list[Triple], relaxed: Relaxation, shared: bool
) -> Grasps:
    """The object's own, if it lists any. `floors` are the ways up that it lies in this hand."""
    hand, shape = state.robot.hands[arm], state.shapes[thing]
    request = _request(state, thing, floors, relaxed, shared)
    if (own := state.things[thing].grasps) is None:
        return hand.grasps(shape, request)
    pose = state.poses[thing]
    centre_T_object = invert(pose) @ state.object_pose(thing, pose)
    return hand.grasps_at(shape, [centre_T_object @ grasp.pose for grasp in own], request)


def every_grasp_of(state: State, thing: int, arm: int) -> GraspTable | None:
    """Of an object as it lies, unless it lists its own."""
    if state.things[thing].grasps is not None:
        return None
    request = _request(state, thing, [up_of(state.poses[thing])], RELAXATIONS[0], False)
    return state.robot.hands[arm].every_grasp(state.shapes[thing], request)


def _sticks_out(state: State, thing: int) -> bool:
    centre, radius = state.poses[thing][:3, 3], lying(state, thing).radius
    surfaces = filter(None, map(state.support_surface, state.supports(thing)))
    return all(surface.room(centre) < radius for surface in surfaces)


def _misfit(state: State, thing: int, arm: int) -> str | None:
    if state.things[thing].grasps is not None:
        fits = grasps_of(state, thing, arm, [], RELAXATIONS[0], False).regions
        return None if fits else "lists no grasp at which the open fingers are around a part of it"
    hand, shape = state.robot.hands[arm], state.shapes[thing]
    request = _request(state, thing, [up_of(state.poses[thing])], RELAXATIONS[0], False)
    why = hand.refusal(shape, request)
    if why and _sticks_out(state, thing) and not hand.refusal(shape, request._replace(floors=())):
        state.overhanging.add(thing)
        return None
    return why


def refusal(state: State, thing: int, arm: int) -> Refusal | None:
    """Why no grasp of this arm fits the object, or bears it."""
    if (arm, thing) not in state.refusals:
        why = _misfit(state, thing, arm)
        state.refusals[arm, thing] = Refusal(why) if why else overload(state, thing, arm)
    return state.refusals[arm, thing]
