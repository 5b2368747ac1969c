"""The search gives the plain candidate matrix's result."""

import numpy as np
import pytest

from benchmarks import matrix
from benchmarks.reproduction import cases, scene, task
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.reproduction import matching, reproduce
from tamp_sampler_ros.teaching.reproduction.filtering import Filter


def draw(seed):
    """Few objects for many slots, so that slots often compete for them."""
    random = np.random.default_rng(seed)
    slots = int(random.choice((2, 4, 4, 6)))

    def pairs(most):
        count = random.integers(most + 1)
        return [[f"s{n}" for n in random.choice(slots, 2, replace=False)] for _ in range(count)]

    def conditions(_):
        options = [{}, {}, {"hue": {"one_of": [0, 1]}}, {"mass": {"min": 2}}, {"hue": 1}]
        return options[random.integers(len(options))]

    def attributes(_, r):
        values = {"hue": int(r.integers(3)), "mass": int(r.integers(6))}
        return {name: value for name, value in values.items() if r.random() > 0.05}

    relations = ("next_to", "next_to", "left", "behind", "front")
    lesson = task(
        slots,
        conditions,
        spatial=[{"slot": a, "relation": random.choice(relations), "to": b} for a, b in pairs(2)],
        equal=[{a: "hue", b: random.choice(("hue", "hue", "mass"))} for a, b in pairs(2)],
        linear=[
            {"y": (a, "mass"), "x": (b, "mass"), "offset": random.integers(3), "tolerance": 1}
            | {"or_more": random.random() < 0.2}
            for a, b in pairs(2)
        ],
    )
    if seed % 3 == 0 and slots > 2:  # the last two slots become situational
        lesson = lesson.model_copy(update={"steps": lesson.steps[:-2]})
    return lesson, scene(int(random.integers(slots, 9 if slots == 6 else 19)), attributes, seed)


@pytest.mark.parametrize("patience", [0, matching.PATIENCE])
def test_every_stage_and_every_row_equal_the_plain_matrix(patience, monkeypatch):
    monkeypatch.setattr(matching, "PATIENCE", patience)
    statuses = set()
    for seed in range(200):
        lesson, objects = draw(seed)
        result, plain = reproduce(lesson, objects), matrix.stages(lesson, objects)
        for stage, rows in plain.items():
            wanted = [{f"o{n}" for n in np.unique(column)} for column in rows.T]
            assert list(map(set, result.candidates[stage].values())) == wanted, (seed, stage)
        found = Filter(lesson, SceneTable.of(objects.objects))
        wanted = set(map(tuple, plain["continuous"][:, found.telling].tolist()))
        if len(wanted) < 500:
            rows = [tuple(row[slot] for slot in found.telling) for row in found.rows()]
            assert sorted(rows) == sorted(wanted), seed
        assert result.status == ("no_match", "ok", "ambiguous")[min(len(wanted), 2)]
        assert bool(result.keyframes) == (result.status == "ok")
        statuses.add(result.status)
    assert len(statuses) == 3


@pytest.mark.parametrize("name", cases(12, 200))
def test_twelve_slots_among_200_objects_take_little_work(name):
    lesson, attributes = cases(12, 200)[name]
    found = Filter(lesson, SceneTable.of(scene(200, attributes, 0).objects))
    assert all(found.columns) == ("short" not in name)
    assert found.matcher.dead_ends < 2000


def test_a_search_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(matching, "MAX_DEAD_ENDS", 10)
    lesson, attributes = cases(12, 200)["each hue one short"]
    with pytest.raises(InputError, match="limit of 10 dead ends"):
        reproduce(lesson, scene(200, attributes, 0))
