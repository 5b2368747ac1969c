"""Small problems for the planner's tests."""

from functools import cache

import yaml
from replay import replay

from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell


@cache
def planner(name="dual_panda"):
    return Planner(Cell.load(config_path("cells", f"{name}.yaml")))


def box(name, x, y, size=(0.04, 0.04, 0.04), level=0.0, **more):
    return {"id": name, "shape": "box", "size": size, "xyz": (x, y, level + size[2] / 2), **more}


def pad(name, x, y, width=0.06):
    return box(name, x, y, (width, width, 0.002), fixed=True)


TABLE = box("table", 0, 0, (1.6, 2.2, 0.05), -0.05, fixed=True)


def problem(objects, *goals, **more):
    return Problem.model_validate({"objects": [TABLE, *objects], "goals": goals, **more})


def solved(task, using=None, **options):
    """The plan, and the state in which the independent checker finds it to end."""
    using = using or planner()
    plan = using.plan(task, **options)
    assert plan.solved, plan.reason
    return plan, replay(using.cell, task, plan)


def grips(plan):
    return [(step.action, step.arm, step.object) for step in plan.steps if step.action != "move"]


def cell_with(folder, **changes):
    """The path of the two Pandas' cell file, with some keys changed."""
    data = yaml.safe_load(config_path("cells", "dual_panda.yaml").read_text()) | changes
    (folder / "cell.yaml").write_text(yaml.safe_dump(data))
    return folder / "cell.yaml"
