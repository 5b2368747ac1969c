"""Draw a graph's grasps and object poses, one after another, each given those before it.

Of several candidates the one that is most comfortable for the arms is tried. It is kept if the
floating grippers and the objects collide with nothing.
"""

from math import cos, pi, sin
from random import random, randrange

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import shortfall
from tamp_sampler_ros.collision.distance import body_gap, sphere_bound
from tamp_sampler_ros.collision.margins import GRASP_PLAY, KEYFRAME_PADDING, SEED_TOLERANCE
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import (
    IDENTITY,
    Frame,
    Vec,
    add,
    column,
    compose,
    cross,
    dot,
    norm,
    read,
    relative,
    scale,
    sub,
    turned,
    unapply,
    unit,
    vec,
    write,
)
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.factors import set_scene
from tamp_sampler_ros.planning.constraints.graph import (
    COLLISION,
    CONSTANT,
    GRASP,
    SATISFIED,
    Graph,
    HoldRecord,
    Variable,
    Verdict,
)
from tamp_sampler_ros.robot.kinematics import carried, forward
from tamp_sampler_ros.robot.records import ArmRecord

ATTEMPTS = 20
MOST_FREE_GRASPS = 128
PALM_ROOM, CRAMPED_COST = (
    0.022,
    8.0,
)  # metres that leave room for a camera's errors; if none is left
WRIST = 0.15  # about how far behind its fingertips a hand is bulkiest
DEPTH = 0.015  # metres inside its region, at which a grasp still has room for the palm
CANDIDATES = (6, 1, 24, 12, 3)  # after the first attempt
UP: Vec = (0.0, 0.0, 1.0)
FROM_ABOVE: Vec = (0.3, 0.0, -1.0)
IN_THE_AIR: Vec = (1.3, 0.0, -1.0)
SWING, LEVEL_CANDIDATES = 1.4, 16  # radians off straight ahead for a level hand, and draws for it
FINE: Verdict = (SATISFIED, -1, -1, -1, 0.0)


@small
def _signed(most: float) -> float:
    return most * (2.0 * random() - 1.0)


@small
def _clamp(value: float, most: float) -> float:
    return min(max(value, -most), most)


@small
def _within(spread: float, tidy: bool) -> float:
    """A turn within ±spread; if `tidy`, a whole number of quarter turns."""
    angle = _signed(min(spread, pi))
    if not tidy:
        return angle
    return 0.5 * pi * round(angle / (0.5 * pi)) if spread >= pi else 0.0


@small
def _shallow(shift: Vec, approach: Vec, spread: Array) -> Vec:
    """A grasp's shift, drawn back along its approach to within DEPTH of its region's edge."""
    depth = np.inf
    for axis in range(2):
        behind = spread[axis] + (shift[axis] if approach[axis] > 0.0 else -shift[axis])
        depth = min(depth, behind / (abs(approach[axis]) + 1e-9))
    return add(shift, approach, min(DEPTH - depth, 0.0))


@inner
def draw_in_region(graph: Graph, variable: Variable, shallow: bool) -> float:
    """Set a variable to a random pose of a random one of its regions. Returns the pose's cost.

    A `shallow` grasp leaves the palm outside the object, from whichever side it comes.
    """
    variable.region = randrange(variable.first, variable.end)
    region = graph.regions[variable.region]
    spread, tidy, share = region.spread, random() < 0.5, min(1.0, 2.0 * random())
    nominal = read(variable.nominal)
    x, y, z = unapply(read(region.origin), nominal[3])
    if variable.per_metre <= 0.0 or random() > (0.75 if tidy else 0.4):
        x, y, z = spread[0] * _signed(share), spread[1] * _signed(share), spread[2] * _signed(share)
    else:  # as near as can be to the nominal pose
        aside = variable.apart if random() < 0.5 else -variable.apart
        x, y = (x + aside, y) if spread[0] > spread[1] else (x, y + aside)
    shift = _clamp(x, spread[0]), _clamp(y, spread[1]), _clamp(z, spread[2])
    turn = _within(spread[3], tidy), _within(spread[4], tidy), _within(spread[5], tidy)
    inside = turned(turn, shift)
    if shallow and variable.factor == GRASP:
        inside = (inside[0], inside[1], inside[2], _shallow(shift, inside[0], spread))
    local = compose(compose(read(region.origin), inside), relative(read(region.offset), IDENTITY))
    write(variable.value, compose(read(graph.variables[variable.parent].value), local))
    away = abs(norm(sub(local[3], nominal[3])) - variable.apart)
    twist = 2.0 - dot(local[0], nominal[0]) - abs(dot(local[2], nominal[2]))
    cost = region.cost + variable.per_metre * away + variable.per_turn * twist
    if variable.apart:  # lean away from the middle, which leaves more room for the other hand
        cost += 0.8 * abs(dot(local[0], unit(sub(local[3], nominal[3]))) + 0.5)
    if variable.partner:
        other = read(graph.variables[variable.partner].value)
        wrists = sub(add(local[3], local[0], -WRIST), add(other[3], other[0], -WRIST))
        cost += 5.0 * max(1.2 * WRIST - norm(wrists), 0.0)
        cost += 10.0 * max(0.04 - norm(sub(local[3], other[3])), 0.0)
    return cost - 0.1 if tidy else cost


@small
def nearest_shoulder(world: CollisionModel, arm: ArmRecord, point: Vec) -> Vec:
    """The arm's shoulder; on a mobile base, where that comes closest to half its reach."""
    shoulder = vec(arm.shoulder)
    if arm.base < 0:
        return shoulder
    x, y, _ = add(sub(point, shoulder), unit(sub(point, shoulder)), -0.5 * arm.reach)
    along_x, along_y = world.dofs[arm.base], world.dofs[arm.base + 1]
    x, y = min(max(x, along_x.lower), along_x.upper), min(max(y, along_y.lower), along_y.upper)
    return add(shoulder, (x, y, 0.0), 1.0)


@inner
def _strain(world: CollisionModel, arm: ArmRecord, hand: Frame, aim: Vec) -> float:
    """An arm likes its hand in easy reach, turned as it is at home, and pointing along `aim`: away
    from its shoulder, to the left of that, and up."""
    out = sub(hand[3], nearest_shoulder(world, arm, hand[3]))
    ahead = unit((out[0], out[1], 0.0))
    wanted = unit(add(add(scale(ahead, aim[0]), cross(UP, ahead), aim[1]), UP, aim[2]))
    x, y, _ = sub(column(arm.home, 3), vec(arm.shoulder))
    front, closing = unit((x, y, 0.0)), column(arm.home, 2)
    closing = add(
        scale(ahead, dot(closing, front)), cross(UP, ahead), dot(closing, cross(UP, front))
    )
    stretch = max(norm(out) / arm.reach - 0.8, 0.35 - norm((out[0], out[1], 0.0)) / arm.reach, 0.0)
    return 5.0 * stretch - dot(hand[0], wanted) - 0.15 * dot(hand[2], closing)


@small
def _known(graph: Graph, index: int, last: int) -> bool:
    return index <= last or graph.variables[index].factor == CONSTANT


@small
def hand_target(graph: Graph, hold: HoldRecord) -> Frame:
    return compose(read(graph.variables[hold.pose].value), read(graph.variables[hold.grasp].value))


@small
def _remember(variables: Records[Variable], first: int, last: int) -> tuple[int, Frame, int, Frame]:
    one, two = variables[first], variables[last]
    return one.region, read(one.value), two.region, read(two.value)


@small
def _restore(
    variables: Records[Variable], first: int, last: int, values: tuple[int, Frame, int, Frame]
) -> None:
    variables[first].region, variables[last].region = values[0], values[2]
    write(variables[first].value, values[1])
    write(variables[last].value, values[3])


@inner
def _draw(
    world: CollisionModel, graph: Graph, first: int, last: int, candidates: int, aim: Vec
) -> None:
    """Set variables `first` to `last` (the same, or the next) to the best of some candidates.

    `aim` is as in `_strain`, for a hand on an object that rests.
    """
    variables = graph.variables
    least, best = np.inf, _remember(variables, first, last)
    for _ in range(candidates):
        cost = 0.0
        for index in range(first, last + 1):
            cost += draw_in_region(graph, variables[index], aim[2] > FROM_ABOVE[2])
        for index in range(len(graph.holds)):
            hold = graph.holds[index]
            mine = first <= hold.pose <= last or hold.grasp == first
            if mine and _known(graph, hold.pose, last) and _known(graph, hold.grasp, last):
                wanted = aim if variables[hold.pose].rests else IN_THE_AIR
                cost += _strain(world, world.arms[hold.arm], hand_target(graph, hold), wanted)
        if cost < least:
            least, best = cost, _remember(variables, first, last)
    _restore(variables, first, last, best)


@inner
def set_fingers(world: CollisionModel, graph: Graph, hold: HoldRecord) -> None:
    region = graph.regions[graph.variables[hold.grasp].region]
    value = region.engaged if hold.closed else region.released
    graph.q[hold.keyframe, world.arms[hold.arm].finger] = value


@inner
def _float_hand(world: CollisionModel, graph: Graph, hold: HoldRecord, thing: Frame) -> None:
    """Put a hold's hand, without its arm, on an object at `thing`."""
    set_fingers(world, graph, hold)
    forward(world.joints, graph.q[hold.keyframe])
    target = compose(thing, read(graph.variables[hold.grasp].value))
    shift = compose(target, relative(carried(world.joints, world.arms[hold.arm]), IDENTITY))
    for index in range(len(world.link_margins)):
        body = world.bodies[index]
        if body.hand == hold.arm:
            write(body.world, compose(shift, carried(world.joints, body)))


@inner
def _clash(
    world: CollisionModel, keyframe: int, hands: int, others: int, objects: bool, padding: float
) -> Verdict:
    """Check the `hands` (bits) and the graph's objects against the `others`, and all objects."""
    bodies = world.bodies
    for i in range(len(bodies) - 1, -1, -1):  # objects first: their fault says more
        a = bodies[i]
        if not ((a.hand >= 0 and hands >> a.hand & 1) or (a.variable >= 0 and objects)):
            continue
        for j in range(len(bodies)):
            b = bodies[j]
            there = (objects and b.owner >= 0 and b.joint == 0) or (
                b.hand >= 0 and others >> b.hand & 1
            )
            if there and i != j and sphere_bound(a, b) < world.clearance + max(padding, 0.0):
                lack = shortfall(world, min(i, j), max(i, j), padding)[0]
                if lack > 0.0:
                    return COLLISION, keyframe, min(i, j), max(i, j), lack
    return FINE


@inner
def _check(world: CollisionModel, graph: Graph, first: int, last: int, padding: float) -> Verdict:
    """Look for a collision at each keyframe that the newly drawn variables have a say in."""
    holds, partner = graph.holds, graph.variables[first].partner
    for index in range(1, len(holds) if partner else 0):
        giver, taker = holds[index - 1], holds[index]
        if giver.keyframe == taker.keyframe and giver.grasp + taker.grasp == first + partner:
            _float_hand(world, graph, giver, IDENTITY)
            _float_hand(world, graph, taker, IDENTITY)
            verdict = _clash(world, taker.keyframe, 1 << giver.arm, 1 << taker.arm, False, padding)
            if verdict[0] != SATISFIED:
                return verdict
    for keyframe in range(len(graph.q)):
        concerned, ready, hands = False, True, 0
        for index in range(len(holds)):
            hold = holds[index]
            if hold.keyframe == keyframe:
                concerned |= first <= hold.pose <= last or hold.grasp == first
                ready &= _known(graph, hold.pose, last)
        if not (concerned and ready):
            continue
        set_scene(world, graph, keyframe)
        for index in range(len(holds)):
            hold = holds[index]
            if hold.keyframe == keyframe and _known(graph, hold.grasp, last):
                _float_hand(world, graph, hold, read(graph.variables[hold.pose].value))
                hands |= 1 << hold.arm
        verdict = _clash(world, keyframe, hands, hands if hands == 3 else 0, True, padding)
        if verdict[0] != SATISFIED:
            return verdict
    return FINE


@small
def _among_themselves(world: CollisionModel, verdict: Verdict) -> bool:
    """Whether the colliding bodies are both hands or held, so that no other place would help."""
    b = world.bodies[verdict[3]]
    return b.hand >= 0 or b.variable >= 0


@inner
def _draw_free(
    world: CollisionModel, graph: Graph, first: int, last: int, candidates: int, sideways: bool
) -> Verdict:
    """Draw until nothing collides. Failing that, keep the first choice and say what it hits."""
    variables = graph.variables
    verdict, choice = FINE, _remember(variables, first, last)
    for attempt in range(ATTEMPTS):
        count = candidates if attempt < 2 else CANDIDATES[attempt % len(CANDIDATES)]
        aim = FROM_ABOVE
        if sideways:  # a shelf need not face the arm, so other headings are tried too
            heading = _signed(SWING) if attempt else 0.0
            aim = (cos(heading), sin(heading), -0.25)
            count = max(count, LEVEL_CANDIDATES if 0 < attempt < ATTEMPTS // 2 else 1)
        _draw(world, graph, first, last, count, aim)
        latest = _check(world, graph, first, last, -SEED_TOLERANCE)
        if latest[0] == SATISFIED:
            return latest
        if variables[first].factor != GRASP and _among_themselves(world, latest):
            return FINE  # no other place would help, but the solver can shift the grasps
        if attempt == 0:
            verdict, choice = latest, _remember(variables, first, last)
    _restore(variables, first, last, choice)
    return verdict


@inner
def draw_poses(world: CollisionModel, graph: Graph, candidates: int, sideways: bool) -> Verdict:
    """Draw every pose variable, each with the one that is relative to it, until one fails.

    Hands come from above, or if `sideways` level, as into a shelf.
    """
    variables, first = graph.variables, 1
    while first < len(variables):
        last = first + (first + 1 < len(variables) and variables[first + 1].parent == first)
        if variables[first].factor != CONSTANT:
            verdict = _draw_free(world, graph, first, last, candidates, sideways)
            if verdict[0] != SATISFIED:
                return verdict
        first = last + 1
    return FINE


@inner
def check_first_grasp(world: CollisionModel, graph: Graph) -> Verdict:
    """Whether its hand is free, or so nearly that a small region has room to mend it.

    Only fingers may enter the space that the object hides: another may stand there.
    """
    hold = graph.holds[0]
    verdict = _check(world, graph, hold.grasp, hold.grasp, KEYFRAME_PADDING - GRASP_PLAY)
    if verdict[0] != SATISFIED:
        return verdict
    _float_hand(world, graph, hold, read(graph.variables[hold.pose].value))
    for j in range(len(world.link_margins), len(world.bodies)):
        for i in range(len(world.link_margins) if world.bodies[j].hidden_by == hold.body else 0):
            link = world.bodies[i]
            if link.hand == hold.arm and not link.finger:
                gap = body_gap(world, link, world.bodies[j], 0.0, 0.0)[0]
                if gap < 0.0:
                    return COLLISION, 0, i, j, -gap
    return FINE


@inner
def _cramping(world: CollisionModel, hold: HoldRecord) -> float:
    """The share of PALM_ROOM that a floating hand's palm lacks from what is around its object."""
    least = PALM_ROOM
    for i in range(len(world.link_margins)):
        link = world.bodies[i]
        if link.hand == hold.arm and not link.finger:
            for j in range(len(world.link_margins), len(world.bodies)):
                other = world.bodies[j]
                if j != hold.body and other.hidden_by < 0 and sphere_bound(link, other) < least:
                    least = min(least, body_gap(world, link, other, least, least)[0])
    return 1.0 - max(least, 0.0) / PALM_ROOM


@inner
def drop_blocked_grasps(world: CollisionModel, graph: Graph) -> bool:
    """Of the first grasp's regions, which must be small, keep those at which the hand is free,
    up to MOST_FREE_GRASPS. Those cost more at which its palm is near something.

    Returns whether there is any. If not all stay, so that trials find what is to blame.
    """
    variable = graph.variables[graph.holds[0].grasp]
    kept = variable.first
    for number in range(variable.first, variable.end):
        variable.region = number
        write(variable.value, read(graph.regions[number].origin))
        if check_first_grasp(world, graph)[0] == SATISFIED:
            graph.regions[kept] = graph.regions[number]
            graph.regions[kept].cost += CRAMPED_COST * _cramping(world, graph.holds[0])
            kept += 1
            if kept == variable.first + MOST_FREE_GRASPS:
                break
    variable.region, variable.end = variable.first, kept if kept > variable.first else variable.end
    return kept > variable.first
