"""Take two parts, one in each hand, and bring them together in the air."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import inf

from tamp_sampler_ros.collision.model import MATING_CONTACT
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion, bounds_of
from tamp_sampler_ros.model.goals import Join
from tamp_sampler_ros.model.pose import EYE, from_xyz_rpy, invert
from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.actions.carry import Carry
from tamp_sampler_ros.planning.actions.routes import arms_in_reach, busy, strain
from tamp_sampler_ros.planning.constraints.builder import Builder, Use
from tamp_sampler_ros.planning.constraints.grasps import up_of
from tamp_sampler_ros.planning.constraints.placements import Placement
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.constraints.spots import meeting
from tamp_sampler_ros.planning.state import NOTHING, State

NEAR_TILT = 0.2  # radians by which a part may be off the pose that it is to be held near


def _near_home(state: State, arm: int, middle: Placement) -> Placement:
    """The regions of `middle`, moved to where an arm's hand is at home."""
    origin = from_xyz_rpy(state.world.arms["home"][arm, :3, 3])
    return middle._replace(regions=[r._replace(origin=origin) for r in middle.regions], near=origin)


@dataclass(eq=False, kw_only=True)
class JoinParts(Action):
    """Hold `thing` to the object `to`, as `goal` says."""

    to: int
    goal: Join
    final = True

    @property
    def things(self) -> tuple[int, ...]:
        return self.thing, self.to

    def ground(self, state: State) -> set[int]:
        return {self.to}

    def _ways(self, state: State) -> list[tuple[float, tuple[int, ...], bool]]:
        """The cost, the arms for `to` and `thing`, and whether they take them at the same time."""
        if full := {arm for arm, thing in state.held.items() if thing not in self.things}:
            raise busy(state, self.label, self.thing, full)
        bases, parts = (arms_in_reach(state, self.label, n) for n in (self.to, self.thing))
        return sorted(
            (strain(bases[a]) + strain(parts[b]) + 2.0 * (not together), (a, b), together)
            for a, b in permutations(range(2))
            for together in ((True,) if state.attachments else (True, False))
            if a in bases and b in parts
        )

    def preparation(self, state: State) -> Action | None:
        """If one arm alone reaches both parts, it passes one to the other."""
        if self._ways(state):
            return None
        other = 1 - next(iter(arms_in_reach(state, self.label, self.to)))
        passed = self.thing if state.holder(self.to) == NOTHING else self.to
        return Carry(self.label, passed, arm=other, only_arm=True)

    def graphs(self, context: Context, relaxed: Relaxation, unable: set[int]) -> Iterator[Builder]:
        for _, arms, together in self._ways(context.state):
            if (graph := self.graph(context.state, arms, together, relaxed)).graspable:
                yield graph

    def _forms(self, state: State) -> list[TaskSpaceRegion]:
        """Where the part may be in the frame of `to`."""
        base, part = (invert(state.centre_pose(n, EYE)) for n in (self.to, self.thing))
        bounds = bounds_of(self.goal.tolerance)
        return [
            TaskSpaceRegion(
                base @ from_xyz_rpy(at.xyz), part @ from_xyz_rpy(rpy=at.rpy).T, bounds, bounds
            )
            for at in (self.goal.at, *self.goal.or_at)
        ]

    def _place(self, state: State, middle: Placement) -> Placement:
        """Where `to` is held: near the goal's pose, or failing that at the `middle`."""
        if self.goal.near is None:
            return middle
        origin, first = state.centre_pose(self.to, self.goal.near.pose), middle.regions[0]
        tilt = 0.0 if state.things[self.to].stays_upright else NEAR_TILT
        there = TaskSpaceRegion(origin, EYE, (inf, inf, inf, tilt, tilt, inf), first.spread)
        others = (region._replace(cost=region.cost + 1.0) for region in middle.regions)
        return middle._replace(regions=[there, *others], near=origin)

    def graph(
        self, state: State, arms: tuple[int, ...], together: bool, relaxed: Relaxation
    ) -> Builder:
        graph, things = Builder(state, self.label, relaxed), (self.to, self.thing)
        lies = [state.holder(thing) == NOTHING for thing in things]
        grasps = [
            graph.grasp(thing, arm, [up_of(state.poses[thing])], True)
            if loose
            else graph.fixed_grasp(thing, arm)
            for thing, arm, loose in zip(things, arms, lies, strict=True)
        ]
        picks = [
            Use("grasp", arms[k], things[k], graph.lying(things[k]), grasps[k])
            for k in (0, 1)
            if lies[k]
        ]
        ends = state.poses[self.to][:3, 3], state.poses[self.thing][:3, 3]
        middle = meeting(state, self.to, ends, relaxed.meeting_spread)

        def waiting(k: int) -> Use:
            pose = graph.position(_near_home(state, arms[k], middle), False)
            return Use("hold", arms[k], things[k], pose, grasps[k])

        picks += [waiting(k) for k in (0, 1) if picks and not lies[k]]
        if not together:
            graph.keyframe(picks[0])
            picks[0] = waiting(0)
        if picks:
            graph.keyframe(*picks)
        base = graph.position(self._place(state, middle), False, MATING_CONTACT)
        poses = base, graph.joined(base, self._forms(state))
        graph.keyframe(*(Use("hold", arms[k], things[k], poses[k], grasps[k]) for k in (0, 1)))
        return graph
