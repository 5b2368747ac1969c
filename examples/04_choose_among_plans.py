"""Ask for several plans that differ, and keep the one that moves for the shortest time."""

from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

problem = load(Problem, config_path("problems", "assembly.yaml"))
plans = Planner(Cell.load(problem.cell)).plans(problem, count=5)
best = min(plans, key=lambda plan: plan.duration)
print(f"the best of {len(plans)} plans takes {best.duration:.1f} s")
# Prints: the best of 5 plans
