"""Kitting, cycle after cycle in one world and one closed loop, with faults thrown in."""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.closed_loop import SPEED
from benchmarks.report import CELL, planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Outcome
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.disturbance_injector import DisturbanceInjector
from tamp_sampler_ros.simulation.scenarios.exercises import arrange, assignment

MISHAPS = ("shove", "drop", "miss", "lag")  # the loop must get over these by itself
BREAKDOWNS = ("cancel", "abort", "short", "silent", "jam")  # these must stop it


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


class Shift:
    """An operator who lays out the parts, and after a stop mends, recovers and starts again."""

    def __init__(self, seed: int, logs: Path | None) -> None:
        planner = planner_for(CELL)
        self.rig = Rig(planner.cell, arrange("kitting", seed), planner, logs=logs, seed=seed)
        self.random = np.random.default_rng([seed, 2])
        self.injector = DisturbanceInjector(self.rig.robot, self.random)
        self.request, self.fault, self.due = Request(SPEED), "", np.inf
        self.lied = False
        self.rig.robot.observers.append(self._strike)

    def _strike(self) -> None:
        world = self.rig.world
        if world.time >= self.due:
            self.due = np.inf
            if self.fault == "cancel":
                self.request.cancel.set()
            else:
                busiest = max(
                    world.cell.arms.values(),
                    key=lambda arm: abs(world.q - world.cell.home)[list(arm.joints)].max(),
                )
                self.rig.robot.spoil(busiest.name, self.fault)

    def _lay_out(self, seed: int) -> None:
        """The same objects, where another layout has its own."""
        world, places = self.rig.world, arrange("kitting", seed).objects
        for thing, place in zip(world.scene.objects, places, strict=True):
            if thing.movable:
                pose = place.pose
                pose[2, 3] = thing.xyz[2]
                world.put(thing.id, pose)
        for _ in range(50):
            self.rig.robot.wait(0.02)
            self.rig.perception.latest()

    def _work(self, seed: int) -> Outcome:
        self.request = Request(SPEED, seed=seed)
        return self.rig.loop.run(assignment("kitting", self.rig.layout)[0], self.request)

    def _recover(self) -> Outcome:
        """A recovery that reports success must leave the arms at home, with empty hands."""
        outcome, world = self.rig.loop.recover(Request(SPEED)), self.rig.world
        joints = [joint for arm in world.cell.arms.values() for joint in arm.joints]
        away = abs(world.q - world.cell.home)[joints].max() > 0.02
        self.lied |= outcome.success and bool(away or world.holders())
        return outcome

    def _disturb(self) -> None:
        """Half of the cycles get a fault."""
        faults = MISHAPS + BREAKDOWNS
        self.fault = faults[self.random.integers(len(faults))] if self.random.random() < 0.5 else ""
        if self.fault in ("shove", "drop"):
            self.injector.schedule(self.fault, self.rig.layout.goals)
        elif self.fault:
            self.due = self.rig.world.time + self.random.uniform(0.5, 15.0)

    def cycle(self, seed: int) -> Counter[str]:
        """A fault can come too late to matter, so those that the loop met are counted apart."""
        rig, self.lied = self.rig, False
        self._lay_out(seed)
        self._disturb()
        first = last = self._work(seed)
        self.injector.cancel()
        self.due = np.inf
        rig.robot.mend()
        if not first.success and self.fault in BREAKDOWNS and (last := self._recover()).success:
            last = self._work(seed)
        reached, goals = rig.score()
        self.lied |= last.success and reached < goals
        if not last.success and not self._recover().success:
            rig.world.set_joints(rig.world.cell.home)  # the operator takes the arms home by hand
        hits = sorted(rig.world.hits)
        if hits or self.lied or not last.success:
            story = f"{reached} of {goals}", last.message, *self.injector.done, *hits, last.log
            print(seed, self.fault or "no fault", *story, sep="; ", flush=True)
        rig.world.hits.clear()
        self.injector.done.clear()
        counts = {
            "cycles": True,
            "with a fault": self.fault,
            "retried or stopped by it": self.fault and (first.retries or not first.success),
            "succeeded": last.success and reached == goals,
            "false successes": self.lied,
            "with collisions": hits,
        }
        return Counter({name: int(bool(value)) for name, value in counts.items()})


def main(count: int = 10, seed: int = 1000, logs: Path | None = None) -> None:
    shift, totals, rows = Shift(seed, logs), Counter[str](), []
    for number, each in enumerate(seeds(seed, count, "kitting"), 1):
        totals.update(shift.cycle(each))
        if number % max(1, count // 10) == 0 or number == count:
            rows.append([*totals.values(), f"{resident_megabytes():.0f}"])
            print("so far:", *rows[-1], file=sys.stderr, flush=True)
    show("Kitting without a restart", [*totals, "resident MiB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    main(**vars(parser.parse_args()))
