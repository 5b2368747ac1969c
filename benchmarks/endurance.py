"""Kitting, cycle after cycle in one world and one closed loop, with faults thrown in."""

import argparse
import os
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.closed_loop import CELL, SPEED
from benchmarks.report import planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Outcome
from tamp_sampler_ros.simulation.exercises import arrange, assignment
from tamp_sampler_ros.simulation.prankster import Prankster
from tamp_sampler_ros.simulation.rig import Rig

MISHAPS = ("shove", "drop", "miss")  # the loop must get over these by itself
BREAKDOWNS = ("cancel", "abort", "lag", "short", "silent", "jam")  # these must stop it


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


class Shift:
    """An operator who lays out the parts, and after a stop mends, recovers and starts again."""

    def __init__(self, seed: int, logs: Path | None) -> None:
        planner = planner_for(CELL)
        self.rig = Rig(planner.cell, arrange("kitting", seed), planner, logs=logs, seed=seed)
        self.random = np.random.default_rng([seed, 2])
        self.prankster = Prankster(self.rig.robot, self.random)
        self.request, self.fault, self.due = Request(SPEED), "", np.inf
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
            self.rig.eyes.latest()

    def _work(self, seed: int) -> Outcome:
        self.request = Request(SPEED, seed=seed)
        return self.rig.loop.run(assignment("kitting", self.rig.layout)[0], self.request)

    def cycle(self, seed: int) -> Counter[str]:
        """Half of the cycles get a fault."""
        rig, faults = self.rig, MISHAPS + BREAKDOWNS
        self._lay_out(seed)
        self.fault = faults[self.random.integers(len(faults))] if self.random.random() < 0.5 else ""
        if self.fault in ("shove", "drop"):
            self.prankster.plot(self.fault, rig.layout.goals)
        elif self.fault:
            self.due = rig.world.time + self.random.uniform(0.5, 15.0)
        outcomes = [self._work(seed)]
        self.prankster.plot("", ())
        self.due = np.inf
        rig.robot.mend()
        if not outcomes[0].success and self.fault in BREAKDOWNS:
            outcomes.append(rig.loop.recover(Request(SPEED)))
            if outcomes[-1].success:
                outcomes.append(self._work(seed))
        (reached, goals), hits, last = rig.score(), sorted(rig.world.hits), outcomes[-1]
        if hits or not last.success or reached < goals:
            print(
                seed, self.fault, f"{reached} of {goals}", last.message, *hits, last.log, sep="; "
            )
        if not last.success and not rig.loop.recover(Request(SPEED)).success:
            rig.world.set_joints(rig.world.cell.home)  # the operator takes the arms home by hand
        rig.world.hits.clear()
        self.prankster.done.clear()
        return Counter(
            {
                "cycles": 1,
                "with a fault": int(bool(self.fault)),
                "stopped and recovered": int(len(outcomes) == 3),
                "succeeded": int(last.success and reached == goals),
                "false successes": int(last.success and reached < goals),
                "with collisions": int(bool(hits)),
            }
        )


def main(count: int = 10, seed: int = 1000, logs: Path | None = None) -> None:
    shift, totals, rows = Shift(seed, logs), Counter[str](), []
    for number, each in enumerate(seeds(seed, count, "kitting"), 1):
        totals.update(shift.cycle(each))
        if number % max(1, count // 5) == 0 or number == count:
            rows.append([*totals.values(), f"{resident_megabytes():.0f}"])
    show("Kitting without a restart", [*totals, "resident MiB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    main(**vars(parser.parse_args()))
