"""Time and memory to reproduce a task of 12 slots among 200 objects, beside the plain matrix."""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import prod

import numpy as np

from benchmarks import matrix
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.reproduction import reproduce

Attributes = Callable[[int, np.random.Generator], dict]


def task(slots: int, conditions: Callable[[int], dict] = lambda n: {}, **more: object) -> Task:
    """Every other slot is put on the next one."""
    steps = [
        step
        for n in range(0, slots, 2)
        for step in ({"grasp": f"s{n}"}, {"release": f"s{n}", "reference": f"s{n + 1}"})
    ]
    return Task(slots={f"s{n}": conditions(n) for n in range(slots)}, steps=steps, **more)


def scene(count: int, attributes: Attributes, seed: int) -> Scene:
    """Boxes in a grid, in which each is next to its neighbours."""
    random = np.random.default_rng(seed)
    things = [
        {
            "id": f"o{n}",
            "shape": "box",
            "size": random.uniform(0.035, 0.05, 3).tolist(),
            "xyz": (0.08 * (place % 15), 0.08 * (place // 15), 0.025),
            "rpy": (0, 0, random.uniform(-3, 3)),
            "attributes": attributes(n, random),
        }
        for n, place in enumerate(random.permutation(count).tolist())
    ]
    return Scene(objects=things)


def cases(slots: int, count: int) -> dict[str, tuple[Task, Attributes]]:
    names = [f"s{n}" for n in range(slots)]
    pairs = [{a: "hue", b: "hue"} for a, b in zip(names[::2], names[1::2], strict=True)]

    def chain(offset: float, tolerance: float) -> list[dict]:
        line = {"offset": offset, "tolerance": tolerance}
        return [{"y": (b, "mass"), "x": (a, "mass"), **line} for a, b in pairwise(names)]

    def by_kind(n: int) -> dict:
        return {"kind": n % 2}

    def lopsided(n: int, _: object) -> dict:
        """Each hue has only one object of the second kind, and there is one hue too few."""
        return {"kind": int(n < slots // 2 - 1), "hue": n % (slots // 2 - 1)}

    neighbours = [{"slot": a, "relation": "next_to", "to": b} for a, b in pairwise(names)]
    return {
        "one row": (
            task(slots, linear=chain(1, 0.1)),
            lambda n, _: {"mass": n * (1 + 2 * (n >= slots))},
        ),
        "no constraints": (task(slots), lambda *_: {}),
        "pairs of one hue": (task(slots, equal=pairs), lambda n, _: {"hue": n % 40}),
        "a loose series": (
            task(slots, linear=chain(2, 1)),
            lambda _, r: {"mass": r.uniform(0, 100)},
        ),
        "a row of neighbours": (task(slots, spatial=neighbours), lambda *_: {}),
        "all three kinds": (
            task(
                slots, by_kind, spatial=neighbours[::4], equal=pairs[1:], linear=chain(0, 30)[1::2]
            ),
            lambda n, r: {"kind": n % 2, "hue": int(r.integers(6)), "mass": r.uniform(0, 100)},
        ),
        "each hue one short": (
            task(slots, equal=[dict.fromkeys(names, "hue")]),
            lambda n, _: {"hue": n // (slots - 1)},
        ),
        "each cluster one short": (
            task(slots, linear=chain(0, 1)),
            lambda n, r: {"mass": 10 * (n // (slots - 1)) + r.uniform(0, 1.5)},
        ),
        "one pair short": (task(slots, by_kind, equal=pairs), lopsided),
        "take any": (
            task(slots, by_kind, equal=pairs, several="any"),
            lambda n, _: {"kind": n % 2, "hue": n // 10},
        ),
        "repeat until none is left": (
            task(slots, by_kind, equal=pairs, several="repeat"),
            lambda n, _: {"kind": n % 2, "hue": n // 10},
        ),
    }


def tangle(seed: int) -> tuple[Task, Scene]:
    """Up to 17 constraints between slots drawn at random, so that they form cycles."""
    random = np.random.default_rng(seed)
    hues, kinds = int(random.choice((3, 8, 20, 60))), int(random.choice((1, 2, 4, 12)))

    def pairs(most: int) -> list[list[str]]:
        count = random.integers(most + 1)
        return [[f"s{n}" for n in random.choice(12, 2, replace=False)] for _ in range(count)]

    def line(a: str, b: str) -> dict:
        offset, tolerance = random.choice((0, 3)), random.choice((0.5, 3, 10))
        return {"y": (a, "mass"), "x": (b, "mass"), "offset": offset, "tolerance": tolerance}

    def attributes(n: int, r: np.random.Generator) -> dict:
        return {"kind": n % kinds, "hue": int(r.integers(hues)), "mass": r.uniform(0, 100)}

    relations = ("next_to", "next_to", "left", "behind")
    lesson = task(
        12,
        lambda n: {"kind": n % kinds},
        spatial=[{"slot": a, "relation": random.choice(relations), "to": b} for a, b in pairs(6)],
        equal=[{a: "hue", b: "hue"} for a, b in pairs(6)],
        linear=[line(a, b) for a, b in pairs(5)],
    )
    return lesson, scene(200, attributes, seed)


def _tangles(seeds: range) -> list[object]:
    times = []
    for lesson, objects in map(tangle, seeds):
        start = time.thread_time()
        with suppress(InputError):  # a search that is refused counts with the time that it took
            reproduce(lesson, objects)
        times.append(1000 * (time.thread_time() - start))
    return [len(times), sum(t > 50 for t in times), f"{np.median(times):.1f}", f"{max(times):.0f}"]


def cost(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds of this thread's CPU time, and in a second run the peak of megabytes."""
    start = time.thread_time()
    work()
    seconds = time.thread_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * seconds, peak / 1e6


def _compare(name: str, slots: int, objects: int, seeds: range) -> list[str]:
    lesson, attributes = cases(slots, objects)[name]
    scenes = [scene(objects, attributes, seed) for seed in seeds]
    status = reproduce(lesson, scenes[0]).status
    times, peaks = zip(*(cost(lambda s=s: reproduce(lesson, s)) for s in scenes), strict=True)
    rows = prod(map(len, matrix.vectors(lesson, SceneTable.of(scenes[0].objects))))
    try:
        plain = "{:.0f} ms, {:.0f} MB".format(*cost(lambda: matrix.stages(lesson, scenes[0])))
    except MemoryError:
        plain = f"would need {2 * slots * rows / 1e6:.0e} MB"
    ours = f"{np.median(times):.1f}", f"{max(times):.1f}", f"{max(peaks):.1f}"
    return [name, f"{slots}, {objects}", status, *ours, f"{rows:.0e}", plain]


def main(count: int = 10, seed: int = 0) -> None:
    from benchmarks.report import show

    seeds = range(seed, seed + count)
    rows = [_compare(name, 12, 200, seeds) for name in cases(12, 200)]
    rows += [_compare("all three kinds", *size, seeds) for size in ((4, 60), (6, 24))]
    columns = ["Case", "Slots, objects", "Status", "Median ms", "Worst ms", "MB", "Rows", "Matrix"]
    show(f"Reproduction with every stage's candidates, on {count} scenes each", columns, rows)
    tangles = _tangles(range(seed, seed + 16 * count))
    show("Random constraints", ["Tasks", "Over 50 ms", "Median ms", "Worst ms"], [tangles])
