"""Every shipped example, on every shipped robot, gets a plan that the checker accepts."""

import pytest

from benchmarks.__main__ import run
from benchmarks.checks import is_free, solve
from benchmarks.families import draw
from benchmarks.paths import SCENES, draw_query
from benchmarks.report import planner_for
from benchmarks.topics import find_topics
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path

EXAMPLES = sorted(config_path("problems").glob("*.yaml"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_solved(path):
    assert solve(load(Problem, path), 0).fault is None


@pytest.mark.parametrize("scene", SCENES)
def test_a_path_query_has_free_ends_and_moves_both_arms(scene):
    cell = planner_for(draw("shelf", 0).cell).cell
    query = draw_query(cell, scene, 3)
    assert is_free(cell, query.problem, query.start[None])
    assert is_free(cell, query.problem, query.goal[None])
    assert all((query.start != query.goal)[list(arm.joints)].any() for arm in cell.arms.values())


def test_topics_are_found_and_a_wrong_one_is_refused():
    assert {"problems", "keyframes", "paths", "scaling"} <= find_topics().keys()
    assert "families" not in find_topics()
    with pytest.raises(InputError, match="did you mean 'paths'"):
        run(["path"])


def test_a_topic_prints_its_table(capfd):
    run(["problems"], count=2, family=["pick_place"])
    assert "| pick_place | 2/2 " in capfd.readouterr().out
