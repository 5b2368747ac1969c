"""Carry an object and put it down: on another, at a pose, or out of the way."""

from dataclasses import dataclass
from math import hypot

from tamp_sampler_ros.collision.model import ANY_CONTACT, NO_CONTACT
from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.geometry.world_model import FURNITURE
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.actions.carry import Carry
from tamp_sampler_ros.planning.actions.routes import Route
from tamp_sampler_ros.planning.constraints.piling import on_contents
from tamp_sampler_ros.planning.constraints.placements import (
    Aim,
    Placement,
    at_target,
    onto,
    supports_under,
)
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.state import NOTHING, State

THERE_METRES, THERE_RADIANS = 0.0025, 0.015  # within which an object is at its goal already


@dataclass(eq=False, kw_only=True)
class PlaceOn(Carry):
    """Anywhere on `base`, or `inside` it."""

    inside: bool = False
    puts_down = True

    def goal(self, context: Context, relaxed: Relaxation) -> Placement:
        what = self.label, self.thing, self.base, self.inside
        placement = onto(context.state, *what, relaxed, context.shared)
        if self.inside and context.setbacks % 2:  # the floor may be full
            piled = on_contents(context.state, self.thing, self.base)
            floor = placement.regions * max(len(piled) // len(placement.regions), 1)  # as often
            placement = placement._replace(regions=floor + piled)
        return placement

    def satisfied(self, state: State) -> bool:
        if state.holder(self.thing) != NOTHING or not state.rests_on(self.thing, self.base):
            return False
        surface = state.support_surface(self.base)
        return not self.inside or bool(surface and surface.walled)

    def spot(self, state: State) -> Array | None:
        surface = state.support_surface(self.base)
        roomy = surface and max(surface.halves) >= FURNITURE / 2
        return None if roomy else (surface.frame if surface else state.poses[self.base])[:3, 3]

    def spot_is_taken(self, state: State, pending: list[Action]) -> bool:
        small = self.spot(state) is not None and not state.shapes[self.base].wall
        return small and bool(state.load_of(self.base))


@dataclass(eq=False, kw_only=True)
class PlaceAt(PlaceOn):
    """At `target`, on `base` or on whatever is there."""

    target: Aim

    def goal(self, context: Context, relaxed: Relaxation) -> Placement:
        return at_target(context.state, self.label, self.thing, self.base, self.target, self.taught)

    def contact(self, relaxed: Relaxation) -> int:
        return ANY_CONTACT if relaxed.tight or not self.taught else NO_CONTACT

    def turns_over(self, state: State) -> bool:
        return bool(self.target.pose[2, :3] @ state.poses[self.thing][2, :3] < 0.9)

    def satisfied(self, state: State) -> bool:
        if self.taught or state.holder(self.thing) != NOTHING:
            return False
        shape, pose, target = state.shapes[self.thing], state.poses[self.thing], self.target.pose
        metres, radians = separation(pose, target)
        if shape.round:
            radians = hypot(*(pose[:3, 2] - target[:3, 2])) if shape.symmetry == "axial" else 0.0
        if metres > THERE_METRES or radians > THERE_RADIANS:
            return False
        return self.base == NOTHING or super().satisfied(state)

    def ground(self, state: State) -> set[int]:
        if self.taught:
            return set()
        return set(supports_under(state, self.thing, self.base, self.target.pose, TOUCH))

    def spot(self, state: State) -> Array:
        return self.target.pose[:3, 3]

    def spot_is_taken(self, state: State, pending: list[Action]) -> bool:
        spot, slack = self.spot(state), min(state.shapes[self.thing].extent[:2]) / 2
        x, y, _ = spot.tolist()
        for other in pending:
            pose = state.poses[other.thing]
            near = other is not self and abs(pose[0, 3] - x) + abs(pose[1, 3] - y) < FURNITURE
            if near and state.shapes[other.thing].covers(pose, spot, slack):
                return True
        return False


@dataclass(eq=False)
class SetAside(Carry):
    """On a fixed surface nearby, where it is in the way of nothing."""

    puts_down = True

    def goal_of(self, context: Context, route: Route) -> Placement | None:
        return self.free_spots(context, route.arms[-1:], context.state.poses[self.thing][:3, 3])
