"""Made-up lessons with 2 mm of noise: learn from five demonstrations, try on 20 new scenes."""

import time
from collections import Counter
from itertools import count as counting

import numpy as np

from benchmarks.layout import Crowded
from benchmarks.rules import RULES
from benchmarks.tabletop import Carry, Table, carries, demonstrate, same_carries
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce

NOISE = 0.002
OUTCOMES = ("right", "no match", "ambiguous", "refused", "off its place", "wrong object")


def lay(rule: str, seed: list[int], **options: bool) -> tuple[Table, list[Carry]]:
    for attempt in counting():
        table = Table(np.random.default_rng([*seed, attempt]), **options)
        try:
            return table, RULES[rule](table)
        except Crowded:
            continue


def lesson(rule: str, seed: int, count: int = 5, noise: float = NOISE) -> dict[str, Demonstration]:
    """With an odd seed, an object's size is wrong by the same amount in all keyframes."""
    tables = (lay(rule, [seed, 0, n], shown=True) for n in range(count))
    return {f"demo_{n}": demonstrate(*laid, noise, seed % 2 == 1) for n, laid in enumerate(tables)}


def outcomes(
    rule: str, task: Task, seed: int, count: int = 20, noise: float = NOISE
) -> Counter[str]:
    """Every fifth scene has no match. The task sees it with noise, and is judged without."""
    tally: Counter[str] = Counter()
    for n in range(count):
        table, wanted = lay(rule, [seed, 1, n], solvable=n % 5 != 4)
        result = reproduce(task, table.scene(noise))
        done = carries(result.keyframes, table.things)
        if result.status != "ok":
            fair = result.status == "no_match" and not table.solvable
            tally["right" if fair else result.status.replace("_", " ")] += 1
        elif not table.solvable or not same_carries(done, wanted, 0.05):
            tally["wrong object"] += 1
        else:
            tally["right" if same_carries(done, wanted) else "off its place"] += 1
    return tally


def main(count: int = 10, seed: int = 0) -> None:
    from benchmarks.report import show

    rows, total = [], Counter[str]()
    for rule in RULES:
        tally, seconds = Counter[str](), []
        for each in range(seed, seed + count):
            shown, start = lesson(rule, each), time.thread_time()
            try:
                task = learn(shown).task
            except InputError:
                tally["refused"] += 20
                continue
            seconds.append(time.thread_time() - start)
            tally += outcomes(rule, task, each)
        rows.append([rule, *(tally[name] for name in OUTCOMES), f"{np.median(seconds):.2f}"])
        total += tally
    rows.append([f"all: {total['right'] / total.total():.1%}", *(total[n] for n in OUTCOMES), ""])
    show(f"{count} lessons of each rule", ["Rule", *OUTCOMES, "Seconds to learn"], rows)
