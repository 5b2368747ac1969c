"""The shipped Pandas lift no more than they are rated for."""

import pytest
from simulated import BAR, GOAL, TABLE, load_cell

from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.planner import Planner


@pytest.mark.parametrize("cell", ["dual_panda", "mobile_pandas"])
def test_a_panda_refuses_4_kg(cell):
    objects = TABLE, BAR.model_copy(update={"mass": 4.0})
    problem = Problem(objects=objects, goals=[{"place": "bar", "at": {"xyz": GOAL}}])
    plan = Planner(load_cell(cell)).plan(problem)
    assert not plan.solved
    assert plan.failure.limit == "payload"
