"""Carrying: take an object, pass it from arm to arm, and bring it through some poses.

Pick-and-place, handover and regrasp are all graphs of this one action.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

import numpy as np

from tamp_sampler_ros.collision.model import NO_CONTACT
from tamp_sampler_ros.model.pose import Array, Triple
from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.actions.routes import (
    Route,
    arms_at_goal,
    arms_in_reach,
    busy,
    can_hold,
    in_turn,
    misfit,
    strain,
)
from tamp_sampler_ros.planning.constraints.builder import Builder, Use
from tamp_sampler_ros.planning.constraints.grasps import up_of
from tamp_sampler_ros.planning.constraints.holding import is_hefty
from tamp_sampler_ros.planning.constraints.placements import Aim, Placement, passing
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.constraints.spots import free_spots, meeting, stretch
from tamp_sampler_ros.planning.state import NOTHING, State

BULKY = 0.075  # metres; what is wider both ways is held by a rim or an end, and sags in the hand
SAGGING = 2.5  # the cost that then has it passed by way of a surface, if there is one


def _candidates(
    first: int, last: int, arms: set[int], twice: bool
) -> Iterator[tuple[float, Route]]:
    if first == last:
        yield 0.0, Route((first,))
    else:
        yield 2.0, Route((first, last), by_air=True)
    yield 4.0, Route((first, last))
    for other in arms - {first, last} if first == last else ():
        yield 6.0, Route((first, other, last), by_air=True)
    if twice:
        yield 7.0, Route((first, first, last))


def _early_vias(state: State, route: Route, vias: list[Placement]) -> int:
    """How many of the vias fall to the first arm; the last arm passes the rest."""
    for count, via in enumerate(vias):
        first, last = (stretch(state, route.arms[k], via.near[:3, 3].tolist()) for k in (0, -1))
        if last < first:
            return count
    return len(vias)


def _sags(state: State, thing: int) -> bool:
    shape = state.shapes[thing]
    return is_hefty(state, thing) or (not shape.regular and min(shape.extent[:2]) > BULKY)


def _floor(placement: Placement | None) -> list[Triple]:
    return [up_of(placement.regions[0].offset.T)] if placement else []


@dataclass(eq=False, kw_only=True)
class Carry(Action):
    """Take `thing` through `vias`, and keep it. Without a thing, an empty hand passes them."""

    vias: list[Aim] = field(default_factory=list)
    arm: int = NOTHING
    """The arm that is preferred; with `only_arm`, the one that must end the action."""
    only_arm: bool = False
    thing_T_hand: Array | None = None
    """The grasp that is preferred."""

    puts_down = False

    def goal(self, context: Context, relaxed: Relaxation) -> Placement | None:
        """Where it puts its object down, if that is the same for every route."""
        return None

    def goal_of(self, context: Context, route: Route) -> Placement | None:
        """Where it puts its object down, if that depends on the route."""
        return None

    def contact(self, relaxed: Relaxation) -> int:
        """What the object may touch where it is put down."""
        return NO_CONTACT

    def turns_over(self, state: State) -> bool:
        return False

    def needless(self, state: State) -> bool:
        if self.puts_down or self.vias:
            return self.satisfied(state)
        holder = state.holder(self.thing)
        return holder != NOTHING and (holder == self.arm or not self.only_arm)

    def free_spots(self, context: Context, arms: tuple[int, ...], near: Array) -> Placement | None:
        """Places for the object that some arms reach, near a point."""
        state, rng = context.state, np.random.default_rng(context.budget.seed())
        freedom = 2 * self.turns_over(state)
        return free_spots(state, self.thing, arms, near, context.taken, freedom, rng)

    def graphs(self, context: Context, relaxed: Relaxation, unable: set[int]) -> Iterator[Builder]:
        goal = self.goal(context, relaxed)
        last = goal or (passing(context.state, self.vias[-1]) if self.vias else None)
        for route in in_turn(self._routes(context, last, relaxed), context.setbacks):
            if route.arms[0] in unable:
                continue
            end = goal or self.goal_of(context, route)
            if end is None and self.puts_down:
                continue
            if graph := self.graph(context, route, end, relaxed):
                yield graph
            # Each further grasp of an irregular shape is a risk, so first look harder for one.
            single = len(route.arms) == 1 and self.thing != NOTHING
            if single and not relaxed.thorough and not context.state.shapes[self.thing].regular:
                unable.discard(route.arms[0])
                harder = relaxed._replace(thorough=True, narrow=True)
                if graph := self.graph(context, route, end, harder):
                    yield graph

    def _routes(
        self, context: Context, last: Placement | None, relaxed: Relaxation
    ) -> list[tuple[float, Route]]:
        state, label, thing = context.state, self.label, self.thing
        every = set(range(len(state.robot.hands)))
        full = {arm for arm, held in state.held.items() if held != thing}
        allowed = [self.arm] if self.only_arm else [*every]
        ends = (
            arms_at_goal(state, label, thing, allowed, last)
            if last
            else dict.fromkeys(allowed, 0.0)
        )
        starts = ends if thing == NOTHING else arms_in_reach(state, label, thing)
        helpers = {arm for arm in every - full if thing != NOTHING and can_hold(state, arm, thing)}
        # What was only seen may roll or sag where it is put down on the way.
        regrasps = self.puts_down and (not state.shapes[thing].estimated or self.turns_over(state))
        sags = thing != NOTHING and _sags(state, thing)
        ranked = []
        for first, final in product(starts.keys() - full, ends.keys() - full):
            bias = 0.3 * (first == context.last_arm) - 0.6 * (first == self.arm)
            bias += strain(starts[first]) + strain(ends[final])
            for cost, route in _candidates(first, final, helpers, relaxed.tight):
                cost += SAGGING * (route.by_air and sags)
                simple = route.arms == (first,)
                if simple or (final in helpers and (regrasps or first != final)):
                    ranked.append((cost + bias, route))
        if not ranked:
            raise busy(state, label, thing, full) if full else misfit(state, label, thing, ends)
        return ranked

    def graph(
        self, context: Context, route: Route, goal: Placement | None, relaxed: Relaxation
    ) -> Builder | None:
        """None if the route needs a surface on the way or a grasp, and there is none."""
        state, thing, arms = context.state, self.thing, route.arms
        placements = [passing(state, aim) for aim in self.vias]
        start = state.poses[thing][:3, 3] if thing != NOTHING else placements[0].near[:3, 3]
        end = goal.regions[0].origin[:3, 3] if goal else start
        surfaces: list[Placement | None] = []
        for pair in pairwise(arms):
            surfaces.append(
                None if route.by_air else self.free_spots(context, pair, (start + end) / 2)
            )
            if not route.by_air and surfaces[-1] is None:
                return None
        lies = thing != NOTHING and state.holder(thing) == NOTHING
        floors = [[up_of(state.poses[thing])] if lies else [], *map(_floor, (*surfaces, goal))]

        graph = Builder(state, self.label, relaxed)
        if lies:
            grasps = [
                graph.grasp(
                    thing, arms[0], floors[0] + floors[1], route.by_air, 0, self.thing_T_hand
                )
            ]
            graph.keyframe(Use("grasp", arms[0], thing, graph.lying(thing), grasps[0]))
        else:
            grasps = [graph.fixed_grasp(thing, arms[0])]
        for aim in self.vias:
            if (holder := state.holder(aim.reference)) != NOTHING:
                graph.keep_still(holder)
        vias = [graph.position(via, False) for via in placements]
        stops = [graph.position(surface, True) for surface in surfaces if surface]
        final = goal and graph.position(goal, True, self.contact(relaxed))
        for k, arm in enumerate(arms[1:], 1):
            partner = grasps[-1] if route.by_air else 0
            grasps.append(graph.grasp(thing, arm, floors[k] + floors[k + 1], route.by_air, partner))
        for _ in arms[1:] if route.by_air else ():
            # What has no exact faces may be an open vessel, so it is first passed on level.
            level = not (state.shapes[thing].regular or relaxed.thorough or self.turns_over(state))
            middle = meeting(state, thing, (start, end), relaxed.meeting_spread, level)
            stops.append(graph.position(middle, False))

        early = _early_vias(state, route, placements)
        for via in vias[:early]:
            graph.keyframe(Use("hold", arms[0], thing, via, grasps[0]))
        for k, stop in enumerate(stops):
            give = Use("release", arms[k], thing, stop, grasps[k])
            take = Use("grasp", arms[k + 1], thing, stop, grasps[k + 1])
            for uses in [(take, give)] if route.by_air else [(give,), (take,)]:
                graph.keyframe(*uses)
        for via in vias[early:]:
            graph.keyframe(Use("hold", arms[-1], thing, via, grasps[-1]))
        if final:
            graph.keyframe(Use("release", arms[-1], thing, final, grasps[-1]))
        return graph if graph.graspable else None
