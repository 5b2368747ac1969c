"""Tables S1 to S3 of Sen, Elfring, Torta and van de Molengraft, "Semantic learning from keyframe
demonstration using object attribute constraints", Frontiers in Robotics and AI, 2024.

The scenes and the candidates are the paper's. It does not print its objects' attributes or its
rules, so those below are model-made, to fit the tables. Its c3, c5 and c7 of the sorting task are
one box, and here one slot.
"""

import pytest

from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.teaching.reproduction import reproduce

TABLE = """
 1 A blue    8.0 x     2 A green  9.0 x     3 A yellow 11.0 x     4 A red 12.0 x
 5 A white  15.5 x     6 B green  9.5 y     7 B yellow 11.5 y     8 B red 13.5 y
 9 D green  10.0 z    10 C red    8.5 x    11 C blue   10.5 x    12 C white 12.5 x
13 E brown  30.0 x
"""
ATTRIBUTES = {
    int(number): {"category": category, "colour": colour, "size": float(size), "family": family}
    for number, category, colour, size, family in zip(*[iter(TABLE.split())] * 5, strict=True)
}


def moves(*pairs):
    return [s for a, b in pairs for s in ({"grasp": a}, {"release": a, "reference": b})]


def sized(low, high, **more):
    return {"size": {"min": low, "max": high}, **more}


STACKING = Task(
    slots={"c2": {"category": "A"}, "c3": {"category": "B"}},
    equal=[{"c2": "colour", "c3": "colour"}],
    steps=moves(("c2", "c3")),
)
SORTING = Task(
    slots={"c2": sized(6, 14), "box": {"category": "E"}, "c4": sized(8, 16), "c6": sized(10, 18)},
    equal=[dict.fromkeys(("c2", "c4", "c6"), "category")],
    linear=[
        {"y": (larger, "size"), "x": (smaller, "size"), "offset": 2, "tolerance": 0.25}
        for smaller, larger in (("c2", "c4"), ("c4", "c6"))
    ],
    steps=moves(("c2", "box"), ("c4", "box"), ("c6", "box")),
)
SERVING = Task(
    slots={
        "c2": {"family": "x"},
        "c3": sized(9, 10, category="B"),
        "c4": sized(11, 12, category="B"),
        "c5": {"family": "x"},
        "c6": {"family": "x"},
    },
    spatial=[{"slot": "c6", "relation": "next_to", "to": "c4"}],
    equal=[{"c2": "colour", "c6": "colour"}],
    steps=moves(("c2", "c3"), ("c5", "c4")),
)

# The task, the scene, and each stage's candidates, slot after slot
CASES = [
    (STACKING, "1 7", {"unary": "1 | 7", "discrete": " | "}),
    (STACKING, "1 4 7 8", {"unary": "1 4 | 7 8", "discrete": "4 | 8"}),
    (STACKING, "2 6 9", {"unary": "2 | 6", "discrete": "2 | 6"}),
    (
        SORTING,
        "10 11 12 6 7 13",
        {
            "unary": "6 7 10 11 12 | 13 | 6 7 10 11 12 | 7 11 12",
            "discrete": "10 11 12 | 13 | 10 11 12 | 11 12",
            "continuous": "10 | 13 | 11 | 12",
        },
    ),
    (
        SORTING,
        "1 3 7 6 5 8 13",
        {
            "unary": "1 3 6 7 8 | 13 | 1 3 5 6 7 8 | 3 5 7 8",
            "discrete": "1 3 6 7 8 | 13 | 1 3 5 6 7 8 | 3 5 7 8",
            "continuous": "6 | 13 | 7 | 8",
        },
    ),
    (
        SORTING,
        "7 10 8 12 11 1 13",
        {
            "unary": "1 7 8 10 11 12 | 13 | 1 7 8 10 11 12 | 7 8 11 12",
            "discrete": "10 11 12 | 13 | 10 11 12 | 11 12",
            "continuous": "10 | 13 | 11 | 12",
        },
    ),
    (
        SERVING,
        "4 3 10 6 7",
        {
            "unary": "3 4 10 | 6 | 7 | 3 4 10 | 3 4 10",
            "spatial": "3 4 | 6 | 7 | 3 4 | 10",
            "discrete": "4 | 6 | 7 | 3 | 10",
        },
    ),
]


def scene_of(numbers):
    """All stand far apart, but for object 10, which is next to object 7."""
    form = {"shape": "cylinder", "radius": 0.03, "height": 0.05}
    return Scene(
        objects=[
            {
                "id": n,
                "xyz": (7.08 if n == 10 else n, 0, 0.025),
                "attributes": ATTRIBUTES[n],
                **form,
            }
            for n in map(int, numbers.split())
        ]
    )


@pytest.mark.parametrize(("task", "numbers", "stages"), CASES)
def test_each_stage_leaves_what_the_table_says(task, numbers, stages):
    result = reproduce(task, scene_of(numbers))
    for stage, slots in stages.items():
        left = [set(objects) for objects in result.candidates[stage].values()]
        assert left == [set(objects.split()) for objects in slots.split("|")], stage
    assert result.status == ("no_match" if numbers == "1 7" else "ok")
