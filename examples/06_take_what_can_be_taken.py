"""Describe objects in place of naming them, and have the plan say what it leaves."""

from tamp_sampler_ros import Cell, Place, Planner, Problem, SceneObject
from tamp_sampler_ros.paths import config_path


def cube(number: int, edge: float, y: float, color: str) -> SceneObject:
    form = {"shape": "box", "size": (edge, edge, edge), "xyz": (0.35, y, edge / 2)}
    return SceneObject(id=f"object_{number}", attributes={"color": color}, **form)


table = SceneObject(id="table", shape="box", size=(1.6, 1.6, 0.05), xyz=(0, 0, -0.025), fixed=True)
tray = SceneObject(
    id="tray", shape="container", size=(0.3, 0.3, 0.04), wall=0.005, xyz=(-0.3, 0.2, 0.02)
)
cubes = [cube(1, 0.04, 0.4, "red"), cube(2, 0.04, 0.2, "blue"), cube(3, 0.12, 0.0, "red")]
goal = Place(place={"color": "red"}, every=True, optional=True, into={"shape": "container"})
planner = Planner(Cell.load(config_path("cells", "dual_panda.yaml")))
plan = planner.plan(Problem(objects=[table, tray, *cubes], goals=[goal]))
print([step.object for step in plan.steps if step.action == "release"], end=", and not ")
print([(left.object, left.cause) for left in plan.left])
# Prints: ['object_1'], and not [('object_3', 'no_grasp')]
