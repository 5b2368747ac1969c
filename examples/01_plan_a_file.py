"""Plan a problem file, and go through the plan's steps."""

from tamp_sampler_ros import Cell, Planner, Problem, load
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.paths import config_path

problem = load(Problem, config_path("problems", "handover.yaml"))
plan = Planner(Cell.load(problem.cell)).plan(problem, seed=0, timeout=5.0)
for step in plan.steps:
    if isinstance(step, Move):
        print(f"move {len(step.joints)} joints for {step.times[-1]:.1f} s")
    else:
        print(f"{step.arm}: {step.action} {step.object}")
# Prints: right: grasp bar
