"""Trials on one graph: a seed, then a run of the solver. Failures are counted, to learn from."""

from collections import Counter
from contextlib import suppress
from math import pi

import numpy as np

from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.factors import set_scene
from tamp_sampler_ros.planning.constraints.graph import COLLISION, KIN, SATISFIED, Verdict
from tamp_sampler_ros.planning.constraints.solver import ROOM, solve
from tamp_sampler_ros.planning.constraints.turns import longest_turn
from tamp_sampler_ros.planning.failure import (
    Budget,
    BudgetExhausted,
    PlanningFailure,
    Unstable,
    describe_pair,
    failure,
    owners,
    snapshot,
)
from tamp_sampler_ros.planning.samplers.analytic import pose_arms, reset
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.samplers.poses import check_first_grasp, drop_blocked_grasps
from tamp_sampler_ros.planning.state import NOTHING, Event
from tamp_sampler_ros.planning.task.statics import check_keyframes

SECOND_THOUGHTS = 24  # trials for keyframes that need no long turn
FEW_GRASPS = 8  # that are free, under which more are sought
VERBS = {"grasp": "take", "release": "let go of", "hold": "bring"}


class NoRoom(PlanningFailure):
    """An object cannot be let go where it should, for what is there."""


class Trials:
    """`faults` counts the verdicts, without their errors. Trials are numbered from `first`."""

    def __init__(self, builder: Builder, sampler: Sampler, budget: Budget, first: int) -> None:
        self.builder, self.budget, self.number = builder, budget, first
        self.graph = builder.build()
        self._blocked = builder.ranked and not self._keep_free_grasps()
        if builder.ranked and first:  # the best grasp has been of no use before
            costs = self.graph.regions["cost"][slice(*self.graph.variables[["first", "end"]][1])]
            costs += np.random.default_rng(budget.seed()).uniform(0, first, len(costs))
        self._draw = sampler(builder, self.graph)
        self.faults: Counter[tuple[int, ...]] = Counter()
        self.objections: list[PlanningFailure] = []
        """Against keyframes that were solved, but would not hold."""
        self._examples: dict[tuple[int, ...], tuple[int, int]] = {}

    def _keep_free_grasps(self) -> bool:
        """Whether there is any. If neighbours block most of the best, all others are tried."""
        builder, graph = self.builder, self.graph
        reset(graph, 0)
        before = graph.variables["end"][1]
        free = drop_blocked_grasps(builder.state.world, graph)
        crowded = not free or graph.variables["end"][1] < min(before, FEW_GRASPS)
        more = crowded and builder.relaxed.thorough and builder.with_every_grasp(graph)
        if more and drop_blocked_grasps(builder.state.world, more):
            self.graph, free = more, True
        return free

    def attempt(self, number: int, seed: int) -> tuple[Verdict, bool]:
        """The verdict, and whether the arms were posed."""
        world = self.builder.state.world
        verdict = self._draw(number, seed)
        if self._blocked and verdict[0] != COLLISION:
            verdict = check_first_grasp(world, self.graph)
        if verdict[0] == SATISFIED:
            return solve(world, self.graph), True
        return verdict, verdict[0] != COLLISION

    def _trial(self) -> list[Event] | None:
        self.budget.spend_trial()
        draw = self.number, self.budget.seed()
        verdict = self.attempt(*draw)[0]
        self.number += 1
        if verdict[0] != SATISFIED:
            self.faults[verdict[:4]] += 1
            self._examples[verdict[:4]] = draw
            return None
        events = self.builder.events(self.graph)
        try:
            check_keyframes(self.builder.state, events)
        except PlanningFailure as objection:
            self.objections.append(objection)
            return None
        return events

    def run(self, count: int) -> list[Event] | None:
        """Keyframes that hold. If a joint must go the long way round, better ones are sought."""
        if (best := next(filter(None, (self._trial() for _ in range(count))), None)) is None:
            return None
        least = longest_turn(self.builder.state, best)
        with suppress(BudgetExhausted):
            for _ in range(SECOND_THOUGHTS):
                if least <= pi:
                    break
                if (other := self._trial()) and (
                    turn := longest_turn(self.builder.state, other)
                ) < least:
                    best, least = other, turn
        return best

    def never_began(self) -> bool:
        """Whether every trial failed at the first keyframe."""
        return not self.objections and all(keyframe == 0 for _, keyframe, *_ in self.faults)

    def blockers(self) -> Counter[int]:
        """How often each movable object, other than the graph's own, was in the way."""
        own = {use.thing for uses in self.builder.keyframes for use in uses}
        counts: Counter[int] = Counter()
        for (kind, _, *pair), count in self.faults.items():
            for thing in owners(self.builder.state, tuple(pair)) if kind == COLLISION else ():
                if thing not in own:
                    counts[thing] += count
        return counts

    def occupied(self) -> bool:
        """Whether the object itself, in most trials, found its last place taken."""
        links, last = len(self.builder.state.robot.links), len(self.graph.q) - 1
        clashes = (
            n for f, n in self.faults.items() if f[:2] == (COLLISION, last) and f[2] >= links
        )
        return sum(clashes) > 0.8 * self.faults.total()

    def unstable(self) -> bool:
        """Whether most trials ended where something would tip over."""
        return sum(isinstance(each, Unstable) for each in self.objections) > self.faults.total()

    def explain(self, blockers: tuple[int, ...]) -> PlanningFailure:
        """The commonest fault of the keyframe that failed most, run again to show it."""
        state, graph = self.builder.state, self.graph
        places = Counter(fault[1] for fault in self.faults.elements())
        fault = max(self.faults, key=lambda f: (places[f[1]], self.faults[f]))
        kind, keyframe, a, b = fault
        if not self.attempt(*self._examples[fault])[1]:
            pose_arms(state.world, graph, state.robot.postures, keyframe, keyframe + 1, 0)
        event = self.builder.events(graph)[keyframe]
        arms = (
            (a,) if kind == KIN else state.world.bodies["hand"][[a, b]] if kind == COLLISION else ()
        )
        contact = next((c for c in event.contacts if c.arm in arms), event.contacts[0])
        name = "its hand" if contact.thing == NOTHING else state.things[contact.thing].id
        cause = f"the {state.arm_name(contact.arm)} arm cannot {VERBS[contact.action]} {name}"
        cause += " there: " if contact.action != "grasp" else ": "
        limit = None
        if kind == COLLISION:
            set_scene(state.world, graph, keyframe)
            cause += describe_pair(state, event.q, a, b)
        else:
            dofs = state.world.dofs
            room = np.minimum(event.q - dofs["lower"], dofs["upper"] - event.q)
            pinned = np.flatnonzero(state.robot.moved_by[contact.arm] & (room < 1.01 * ROOM))
            limit = state.robot.cell.joints[pinned[0]] if len(pinned) else "reach"
            cause += f"{limit} is at its limit" if len(pinned) else "the pose is out of its reach"
        if contact.thing in self.builder.balanced:
            cause += f" ({name} is held only near its centre of mass, or it would slip)"
        shown = snapshot(state, event.q, dict(enumerate(state.poses)) | event.poses)
        pair = (a, b) if kind == COLLISION else None
        detail = failure(state, event.label, contact.arm, contact.thing, pair, limit, shown)
        crowded = pair and contact.action == "release"
        return (NoRoom if crowded else PlanningFailure)(cause, detail, blockers)
