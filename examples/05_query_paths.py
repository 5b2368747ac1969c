"""Free paths between configurations, in a scene that is set up once."""

from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

cell = Cell.load(config_path("cells", "dual_panda.yaml"))
post = SceneObject(id="post", shape="cylinder", radius=0.02, height=0.7, xyz=(0.25, 0.35, 0.35))
space = Planner(cell).among([post])
waypoints = space.path(cell.home, cell.configuration({"left_panda_joint1": 1.6}))
print("straight" if len(waypoints) == 2 else "round the post", waypoints.shape)
# Prints: round the post
