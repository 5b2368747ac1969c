"""The simulator node: the commands and topics of a real robot and cameras, with MuJoCo behind."""

from typing import Any

from pydantic import Field
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rosgraph_msgs.msg import Clock as ClockMessage
from sensor_msgs.msg import JointState
from std_msgs.msg import Header

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.control.controllers import ControllerSettings, choose_controllers
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.node import LATEST, now, run, to_stamp
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.ros.parameters import CellSettings, declare
from tamp_sampler_ros.ros.simulation.camera_drivers import CameraDrivers, mounts_on_tf
from tamp_sampler_ros.ros.simulation.controllers import Waits, serve
from tamp_sampler_ros.ros.simulation.services import SimulatorServices
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.faults import Faults
from tamp_sampler_ros.simulation.mujoco.builder import TIMESTEP
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.exercises import choose_layout
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.simulator import Simulator
from tamp_sampler_ros.simulation.world import World

TICK = 0.02  # seconds between joint states
EPOCH = 1000.0  # where simulated time starts, so that it has room to jump back


class SimulatorSettings(CellSettings, ControllerSettings):
    world: str = Field("", description="A world, scene or problem file; empty for a random layout.")
    task: str = Field("cubes_on_stands", description="The shipped task that the layout is for.")
    seed: int = Field(0, ge=0, le=2**31, description="Chooses the layout and the camera's noise.")
    camera: bool = Field(True, description="Off: no images, but the true scene on `objects`.")
    camera_rate: float = Field(4.0, gt=0, le=50, description="Frames a simulated second.")
    noise: bool = Field(True, description="Whether frames have a real sensor's noise.")
    tf: bool = Field(True, description="Whether to publish the cameras' poses on tf_static.")
    real_time_factor: float = Field(
        1.0, gt=0, le=100, description="Simulated seconds a second. All but 1 need use_sim_time."
    )
    animation: str = Field("", description="The GIF that simulator/true_state can write.")


class SimulatorNode(Node):
    """With `use_sim_time` it publishes /clock. Without, the world keeps up with the wall clock."""

    kind: type[SimulatorSettings] = SimulatorSettings

    def __init__(self) -> None:
        super().__init__("simulator")
        self.settings = settings = declare(self, self.kind)
        self.cell = Cell.load(settings.cell)
        own_time = self.get_parameter("use_sim_time").value
        if settings.real_time_factor != 1 and not own_time:
            raise InputError("parameters: real_time_factor: any but 1 needs use_sim_time:=true")
        self._time = self.create_publisher(ClockMessage, "/clock", 1) if own_time else None
        self._joints = [self.create_publisher(JointState, "joint_states", 10) for _ in range(2)]
        if not settings.camera:
            self._objects = self.create_publisher(ObjectList, "objects", LATEST)
        self._tf: Any = None
        if settings.tf:
            self._tf = require("tf2_ros", "tf2_ros_py", "tf:=true").StaticTransformBroadcaster(self)
        layout = choose_layout(settings.task, settings.seed, settings.world)
        world, cameras = self._build(layout)
        self.robot, waits = SimulatedRobot(world), Waits()
        self.robot.clock_offset = EPOCH
        self.robot.observers.append(waits.check)
        self.faults = Faults(self.robot, cameras)
        self._drivers = CameraDrivers(self, self.faults) if settings.camera else None
        self._servers = serve(self, self.robot, waits, choose_controllers(self.cell, settings))
        self._simulator_services = SimulatorServices(
            self, self.faults, waits, layout, self._replace, settings.animation
        )
        self._frame_due = 0.0
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self.create_timer(TICK / settings.real_time_factor, self._tick, clock=steady)

    def _make_world(self, layout: Layout, cameras: SimulatedCameras) -> Simulator:
        world = World(self.cell, layout, layout.start, self.settings.seed)
        if self.settings.camera:  # the slow first frame, before anyone listens
            for name in cameras.names:
                cameras.frame(world, name)
        return world

    def _build(self, layout: Layout) -> tuple[Simulator, SimulatedCameras]:
        cameras = SimulatedCameras(self.cell, layout.camera.camera(), self.settings.noise)
        world = self._make_world(layout, cameras)
        if self._tf:
            self._tf.sendTransform(mounts_on_tf(cameras, self.settings.world_frame))
        return world, cameras

    def _replace(self, layout: Layout) -> None:
        world, self.faults.cameras = self._build(layout)
        self.robot.replace(world)
        self._frame_due = 0.0

    def _advance(self) -> None:
        if self._time:
            self.robot.wait(TICK)
            self._time.publish(ClockMessage(clock=to_stamp(self.robot.now())))
            return
        wall = now(self)
        if not 0 <= wall - self.robot.now() < 1:  # the start, or a pause too long to catch up on
            self.robot.clock_offset += wall - self.robot.now() - TICK
        self.robot.wait(wall - self.robot.now() - TIMESTEP / 2)

    def _tick(self) -> None:
        self._advance()
        world, header = self.robot.world, Header(stamp=to_stamp(self.robot.now()))
        for report in self.faults.reports():
            message = JointState(header=header, name=report.names)
            message.position, message.velocity = floats(report.positions), floats(report.velocities)
            self._joints[report.publisher].publish(message)
        if self._drivers:
            self._drivers.publish(self._due())
        elif self._due():
            header.frame_id = self.settings.world_frame
            self._objects.publish(scene_to_msg(world.true_scene(), header))

    def _due(self) -> bool:
        """True once in each period of the camera."""
        if (time := self.robot.world.time) < self._frame_due:
            return False
        self._frame_due = time + 1 / self.settings.camera_rate - TICK / 2
        return True


def main() -> None:
    run(SimulatorNode)
