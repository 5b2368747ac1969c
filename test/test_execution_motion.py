"""Properties of the trajectories that the supervisor makes, and of its view of changed scenes."""

import numpy as np
import pytest
from simulated import BAR, TABLE, load_cell

from tamp_sampler_ros.execution.monitors.scene_changes import difference, new_names
from tamp_sampler_ros.execution.motion.braking import LATENCY, spliced_stop
from tamp_sampler_ros.execution.trajectory import Curve, shifted, slowed, straight
from tamp_sampler_ros.model.scene import Scene, SceneObject


def random_move(seed):
    """A curved move of one arm, at 95% of its acceleration limit."""
    cell, random = load_cell(), np.random.default_rng(seed)
    line = straight(
        cell.joints[:7], cell.home[:7], cell.home[:7] + random.uniform(-0.4, 0.4, 7), 1.0
    )
    move = shifted(line, random.uniform(-0.1, 0.1, 7), np.zeros(7), 0.7)
    return slowed(move, np.sqrt(0.95 * 5 / abs(move.accelerations).max())), random


@pytest.mark.parametrize("seed", range(5))
def test_derivatives_agree_with_positions(seed):
    move, _ = random_move(seed)
    for values, slopes in (
        (move.positions, move.velocities),
        (move.velocities, move.accelerations),
    ):
        middle = (slopes[1:] + slopes[:-1]) / 2
        measured = np.diff(values, axis=0) / np.diff(move.times)[:, None]
        assert np.allclose(measured, middle, atol=0.02 * abs(slopes).max())


@pytest.mark.parametrize("seed", range(20))
def test_braking_ends_at_rest_within_limits_and_on_the_path(seed):
    cell, (move, random) = load_cell(), random_move(seed)
    curve = Curve(move)
    elapsed = random.uniform(-0.1, 1.1) * curve.duration
    q, velocity = curve(elapsed), curve(elapsed, 1)
    stop, _ = spliced_stop(curve, elapsed, 0.0, cell.limits.acceleration[:7])
    assert np.allclose([stop.positions[0], stop.velocities[0]], [q, velocity])
    assert not stop.velocities[-1].any()
    assert abs(np.diff(stop.velocities, axis=0) / np.diff(stop.times)[:, None]).max() <= 5.5
    assert stop.times[-2] <= 0.03 + LATENCY + 2 * abs(velocity).max() / 5
    path = curve(np.linspace(0, curve.duration, 3000))
    assert abs(stop.positions[:, None] - path).max(axis=2).min(axis=1).max() < 1e-3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"xyz": (0.303, 0.1, 0.02)}, None),
        ({"id": "other", "rpy": (0, 0, np.pi / 2), "size": (0.22, 0.04, 0.04)}, None),
        ({"xyz": (0.33, 0.1, 0.02)}, "bar has moved"),
        ({"rpy": (0, 0, 0.3)}, "bar has moved"),
        ({"id": "cup", "xyz": (0, 0, 0.02)}, "cup has appeared"),
        (None, "bar is gone"),
    ],
)
def test_a_scene_changes_by_its_geometry_and_not_by_its_names(changes, words):
    seen = (TABLE, BAR.model_copy(update=changes)) if changes else (TABLE,)
    assert difference(Scene(objects=(TABLE, BAR)), Scene(objects=seen), 0.01) == words


@pytest.mark.parametrize(("extra", "changed"), [(0, False), (2, False), (20, True)])
def test_clutter_that_grows_is_a_change_and_a_speck_is_not(extra, changed):
    def scene(points):
        clutter = SceneObject(
            id="clutter", shape="points", xyz=(0, 0, 0), points=points, resolution=0.01, fixed=True
        )
        return Scene(objects=(TABLE, clutter))

    heap = [(0.5, 0.01 * n, 0.015) for n in range(10)]
    more = [(x + 0.01, y, z) for x, y, z in heap] + [(0.2, 0.01 * n, 0.1) for n in range(extra)]
    assert bool(difference(scene(heap), scene(more), 0.01)) == changed


def test_a_lost_object_is_found_again_only_in_a_new_one_that_looks_like_it():
    def bar(name, x, **changes):
        return BAR.model_copy(update={"id": name, "xyz": (x, 0, 0.02)} | changes)

    before = Scene(objects=(bar("lost", 0.0), bar("twin", 0.1)))
    others = bar("twin", 0.1), bar("blue", 0.2, attributes={}), bar("big", 0.3, size=(0.1,) * 3)
    assert new_names(before, Scene(objects=others), 0.008) == {}
    assert new_names(before, Scene(objects=(*others, bar("new", 0.4))), 0.008) == {"lost": "new"}
