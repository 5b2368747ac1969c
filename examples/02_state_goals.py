"""Build a problem in code. The goals' order, and the arms, are left to the planner."""

from tamp_sampler_ros import Cell, Place, Planner, Problem, SceneObject
from tamp_sampler_ros.paths import config_path

table = SceneObject(id="table", shape="box", size=(1.6, 1.6, 0.05), xyz=(0, 0, -0.025), fixed=True)
cubes = [
    SceneObject(id=name, shape="box", size=(0.04, 0.04, 0.04), xyz=(x, y, 0.02))
    for name, x, y in [("red", 0.3, 0.0), ("green", 0.4, 0.5), ("blue", -0.4, -0.5)]
]
goals = [Place(place="blue", onto="green"), Place(place="green", onto="red")]
planner = Planner(Cell.load(config_path("cells", "dual_panda.yaml")))
plan = planner.plan(Problem(objects=[table, *cubes], goals=goals))
print([step.object for step in plan.steps if step.action == "release"])
# Prints: ['green', 'blue']
