"""The simulator node with Gazebo behind it. It steps Gazebo, and so keeps the time."""

import signal
import sys
from typing import Literal

from pydantic import Field

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.node import run
from tamp_sampler_ros.ros.nodes.simulator_node import TICK, SimulatorNode, SimulatorSettings
from tamp_sampler_ros.ros.processes import exit_on
from tamp_sampler_ros.ros.simulation.gazebo_link import GazeboLink
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.gazebo.world import GazeboWorld
from tamp_sampler_ros.simulation.scenarios.layout import Layout

FIRST_IMAGE = 10.0  # simulated seconds


class GazeboSettings(SimulatorSettings):
    bridge: Literal["ros_gz", "relay"] = Field(
        "ros_gz", description="What joins Gazebo to ROS: ros_gz_bridge, or this package's relay."
    )


class GazeboNode(SimulatorNode):
    """Gazebo must be running, paused, on the `tamp-sampler sdf` of the same cell and layout."""

    kind = GazeboSettings
    settings: GazeboSettings

    def _make_world(self, layout: Layout, cameras: SimulatedCameras) -> GazeboWorld:
        if not self._time:
            raise InputError("parameters: Gazebo needs use_sim_time:=true")
        link = GazeboLink(self.get_namespace(), self.settings.bridge == "ros_gz", cameras.names)
        world = GazeboWorld(self.cell, layout, link, self.settings.seed)
        for name in cameras.names if self.settings.camera else ():
            while not link.images(name):  # the first takes seconds to draw
                if world.time > FIRST_IMAGE:
                    raise InputError("Gazebo's camera gives no image; it needs EGL or a display")
                world.step(TICK)
        # Ctrl-C may end Gazebo first, so once this node spins it must not wait for a tick to end.
        self.create_guard_condition(lambda: exit_on(signal.SIGINT, signal.SIGTERM)).trigger()
        return world

    def _tick(self) -> None:
        try:
            super()._tick()
        except InputError as error:
            sys.exit(f"error: {error}")

    def _replace(self, layout: Layout) -> None:
        raise InputError("Gazebo keeps its world; start it again with another one")

    def _due(self) -> bool:
        return self.settings.camera or super()._due()  # its cameras keep a rate of their own


def main() -> None:
    run(GazeboNode)
