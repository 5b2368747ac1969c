"""A person's arm or a bag comes into the way of a running plan, seen a second ahead."""

import argparse
import sys
from collections import Counter
from contextlib import suppress
from itertools import count as counting
from threading import Event

import numpy as np

from benchmarks.report import CELL, planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.simulation.mujoco.contacts import ROBOT
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.exercises import PointedGoals, arrange
from tamp_sampler_ros.simulation.scenarios.intruders import (
    AT_REST,
    AWAY,
    NAME,
    Intrusion,
    Kind,
    Reach,
    intruder,
    touched,
)
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

KINDS: tuple[Kind, ...] = ("arm", "bag")
AHEAD = 1.0  # seconds before the collision at which a frame must show the intruder
SHOWN = 300  # pixels of it in that frame, about 12 cm² at 1 m
FRAME = 0.26  # seconds between frames
STRIDE = 3  # recorded states, of 20 ms each, between those that are checked
DRAWS = 40  # reaches that are drawn for one layout before another is taken
COLUMNS = ("runs", "aimed at a carried object", "stopped", "done all the same", "with a hit")


class Rehearsal:
    """A plan as it runs undisturbed, in a world of its own. Times count from its start."""

    def __init__(self, layout: Layout, problem: Problem, plan: Plan, speed: float) -> None:
        self.layout, self.world = layout, World(planner_for(CELL).cell, layout)
        self._run = problem, plan, speed
        self.states: list[tuple[float, Array, Array]] = []
        robot, data = SimulatedRobot(self.world), self.world.data
        robot.observers.append(
            lambda: self.states.append((data.time, data.qpos.copy(), data.geom_xpos.copy()))
        )
        Supervisor(self.world.cell, robot).run(*self._run)
        self._ours = self.world.contacts.owner == ROBOT

    def _moving(self, number: int) -> Array:
        """The geoms of links and carried objects that move in one state."""
        (then, _, before), (now, _, after) = self.states[number - 1 : number + 1]
        moves = np.linalg.norm(after - before, axis=1) > 0.05 * (now - then)
        return np.flatnonzero(moves & (after[:, 2] > 0) & (before[:, 2] > 0))

    def _touched(self, number: int, reach: Reach) -> list[int]:
        time, self.world.data.qpos[:], _ = self.states[number]
        self.world.put(NAME, reach.pose(reach.short(time)))
        return touched(self.world)

    def draw(self, random: np.random.Generator) -> tuple[Reach, bool] | None:
        """A reach that a moving robot would run into, and whether with what it carries.

        None if it would first touch anything else, or is not in sight a second ahead.
        """
        number = int(random.integers(1, len(self.states)))
        time, _, places = self.states[number]
        if time < AHEAD or not len(geoms := self._moving(number)):
            return None
        loads = geoms[~self._ours[geoms]]
        aim = random.choice(loads if len(loads) and random.random() < 0.5 else geoms)
        reach = Reach.towards(self.layout.find(NAME), places[aim], time, random)
        for first in range(1, len(self.states), STRIDE):
            if met := self._touched(first, reach):
                break
        if not met or not np.isin(met, self._moving(first)).all():
            return None
        # The frames may come at any time, so the whole interval before that second must show it.
        times, camera = [state[0] for state in self.states], self.layout.camera.camera()
        for before in (AHEAD + FRAME, AHEAD):
            if times[first] < before:
                return None
            self._touched(int(np.searchsorted(times, times[first] - before)), reach)
            if np.count_nonzero(self.world.labels(camera) == len(self.layout.objects)) < SHOWN:
                return None
        return reach, not self._ours[met].all()

    def unwatched(self, reach: Reach) -> set[str]:
        """What hits the intruder when the same plan runs without the monitor."""
        world = World(self.world.cell, self.layout)
        robot, intrusion, cancel = SimulatedRobot(world), Intrusion(world, reach), Event()
        robot.observers += [intrusion, lambda: cancel.set() if intrusion.hits else None]
        with suppress(Fault):
            Supervisor(world.cell, robot).run(*self._run, cancel)
        return intrusion.hits


class Trial:
    """One pick and place in the closed loop. The intruder is aimed at the loop's first plan."""

    def __init__(self, kind: Kind, seed: int, variant: int, whole: bool) -> None:
        self.random, self.whole = np.random.default_rng([seed, variant, 1]), whole
        table = arrange("stacking", seed + 10**6 * variant)
        things = (*table.objects, intruder(kind, self.random))
        self.layout = table.model_copy(update={"objects": things})
        self.rig = Rig(planner_for(CELL).cell, self.layout, self, seed=seed)
        self.speed = float(np.random.default_rng(seed).uniform(0.2, 1.0))
        self.request = Request(self.speed, report=self._hear, seed=seed)
        self.rehearsal: Rehearsal | None = None
        self.drawn: tuple[Reach, bool] | None = None
        self.intrusion: Intrusion | None = None
        self.rig.robot.observers.append(self._observe)

    def plan(self, problem: Problem, *, seed: int, timeout: float, cancel: Event) -> Plan:
        plan = planner_for(CELL).plan(problem, seed, timeout, cancel=cancel)
        if self.rehearsal is None and plan.solved:
            self.rehearsal = Rehearsal(self.layout, problem, plan, self.speed)
            draws = (self.rehearsal.draw(self.random) for _ in range(DRAWS))
            self.drawn = next(filter(None, draws), None)
        if not self.drawn:
            cancel.set()
        return plan

    def _hear(self, activity: str, _: float) -> None:
        if self.drawn and not self.intrusion and activity not in ("looking", "planning"):
            self.intrusion = Intrusion(self.rig.world, self.drawn[0])

    def _observe(self) -> None:
        if not self.intrusion:
            self.rig.world.put(NAME, from_xyz_rpy(AWAY))
            return
        self.intrusion()
        if (
            self.rig.loop.mishaps
            and not self.whole
            and abs(self.rig.world.velocity).max() < AT_REST
        ):
            self.request.cancel.set()


def trial(kind: Kind, seed: int, whole: bool = False, control: bool = False) -> Counter[str]:
    """A run ends when the arms rest after their first stop, or if `whole` when the loop ends."""
    for variant in counting():
        run = Trial(kind, seed, variant, whole)
        if control:
            run.request.report = lambda activity, _, run=run: run.drawn and run.request.cancel.set()
        outcome = run.rig.loop.run(PointedGoals(run.layout), run.request)
        if run.drawn and run.rehearsal:
            break
    reach, carried = run.drawn
    if control:
        hits = run.rehearsal.unwatched(reach)
    else:
        hits = {*run.rig.world.collisions(), *(run.intrusion.hits if run.intrusion else ())}
    if bool(hits) != control:
        print(f"{kind} {seed}: {outcome.message}", *sorted(hits), sep="; ", flush=True)
    stopped = not control and (outcome.retries or not outcome.success)
    done = outcome.success and run.rig.score()[0]
    return Counter(
        dict(zip(COLUMNS, map(int, map(bool, (1, carried, stopped, done, hits))), strict=True))
    )


def measure(count: int, seed: int, whole: bool = False, control: bool = False) -> None:
    totals = {kind: Counter[str]() for kind in KINDS}
    for each in seeds(seed, count, "intruders"):
        totals[KINDS[each % 2]] += trial(KINDS[each % 2], each, whole, control)
        if (each - seed + 1) % 10 == 0:
            print(
                "so far:", dict(sum(totals.values(), Counter[str]())), file=sys.stderr, flush=True
            )
    rows = [*totals.items(), ("all", sum(totals.values(), Counter[str]()))]
    title = "Without the monitor" if control else "To the end" if whole else "Until the arms rest"
    show(title, ["Intruder", *COLUMNS], [[kind, *(n[c] for c in COLUMNS)] for kind, n in rows])


def main(count: int = 10, seed: int = 1000) -> None:
    measure(count, seed)
    measure(max(count // 10, 2), seed, control=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--whole", action="store_true", help="let the loop try again, to its end")
    parser.add_argument("--control", action="store_true", help="run the plans without the monitor")
    measure(**vars(parser.parse_args()))
