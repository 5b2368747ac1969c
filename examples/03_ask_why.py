"""A plan that is not solved says why."""

from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

problem = load(Problem, config_path("problems", "handover.yaml"))
x, y, z = problem.find("bar").xyz
hood = SceneObject(id="hood", shape="box", size=(0.3, 0.3, 0.01), xyz=(x, y, z + 0.03), fixed=True)
covered = Problem(objects=[*problem.objects, hood], goals=problem.goals)
plan = Planner(Cell.load(problem.cell)).plan(covered, trials=100)
print(plan.reason)
print(plan.failure.arm, plan.failure.object, plan.failure.pair)
# Prints: collides with hood
