"""Drawn problems are repeatable, and start with everything at rest and nothing in collision."""

from functools import cache
from itertools import combinations

import pytest
from replay_bodies import separation_of
from replay_goals import is_stable, supports
from replay_world import World

from benchmarks.families import FAMILIES, cluttered, draw, rearrange
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.robot.cell import Cell

load_cell = cache(Cell.load)


def check_start(problem):
    world = World(load_cell(problem.cell), problem, {})
    problem.check_names(set(world.things))
    world.follow([world.q])
    for a, b in combinations(problem.objects, 2):
        if a.movable or b.movable:
            gap = separation_of(world.shapes[a.id], a.pose, world.shapes[b.id], b.pose)
            assert gap > 0, (a.id, b.id)
    for thing in problem.objects:
        assert not thing.movable or is_stable(world, thing.id, supports(world, thing.id)), thing.id


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_starts_soundly(family):
    assert draw(family, 0) == draw(family, 0) != draw(family, 1)
    for seed in range(10):
        check_start(draw(family, seed))


def test_problems_scale():
    for problem in (rearrange(3), rearrange(36), cluttered(10), cluttered(100)):
        check_start(problem)
    assert len(rearrange(30).goals) == 30
    few, many = cluttered(10).objects, cluttered(100).objects
    assert many[: len(few)] == few
    assert len(many) - len(few) == 90


def test_an_unknown_family_is_answered_with_the_nearest():
    with pytest.raises(InputError, match="did you mean 'handover'"):
        draw("handovers", 0)
