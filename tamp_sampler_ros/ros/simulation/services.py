"""What only a simulator offers: faults, a teacher's hand, a new world, and the truth."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.node import Node
from std_msgs.msg import Header, String

from tamp_sampler_ros import srv
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.ros.convert_geometry import floats, pose_from_msg
from tamp_sampler_ros.ros.convert_goals import joints_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.node import in_thread, to_stamp
from tamp_sampler_ros.ros.simulation.controllers import Waits
from tamp_sampler_ros.simulation.animation import AnimationRecorder
from tamp_sampler_ros.simulation.faults import Faults
from tamp_sampler_ros.simulation.guiding import lead, lead_home
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.simulator import STROKE_SECONDS

SETTLE = 0.15  # seconds after a guided motion


class SimulatorServices:
    """The services under `simulator/`. `replace` starts the node's world afresh."""

    def __init__(
        self,
        node: Node,
        faults: Faults,
        waits: Waits,
        layout: Layout,
        replace: Callable[[Layout], None],
        animation: str,
    ) -> None:
        self.node, self.faults, self.robot, self.waits = node, faults, faults.robot, waits
        self.layout, self.replace, self.animation = layout, replace, animation
        self.recorder = AnimationRecorder(self.robot.world.cell)
        self._offer(srv.InjectFault, "inject_fault", self._inject)
        self._offer(srv.Guide, "guide", self._guide)
        self._offer(srv.LoadWorld, "load_world", self._load)
        self._offer(srv.GetTrueState, "true_state", self._truth)
        node.create_subscription(String, "simulator/caption", self._caption, 10)
        if animation:
            self.robot.observers.append(self._record)

    def _offer(self, kind: Any, name: str, work: Callable[[Any, Any], Awaitable[None]]) -> None:
        async def answer(request: Any, response: Any) -> Any:
            try:
                await work(request, response)
            except InputError as error:
                response.message = str(error)
            if kind is not srv.GetTrueState:
                response.success = not response.message
            return response

        group = MutuallyExclusiveCallbackGroup()
        self.node.create_service(kind, f"simulator/{name}", answer, callback_group=group)

    def _caption(self, message: String) -> None:
        self.recorder.caption = message.data

    def _record(self) -> None:
        world = self.robot.world
        if abs(world.velocity).max() > 1e-3 or not self.recorder:  # waiting is dull to watch
            self.recorder.offer(world.time, world.q, world.true_scene)

    async def _inject(self, request: Any, _: Any) -> None:
        if request.fault == "clock_back" and not self.node.get_parameter("use_sim_time").value:
            raise InputError("fault: clock_back needs use_sim_time:=true")
        offset = tuple(request.offset)
        self.faults.inject(request.fault, request.arm, request.object, offset, request.camera)

    async def _pause(self, seconds: float) -> None:
        world = self.robot.world
        end = world.time + seconds + SETTLE
        await self.waits.until(lambda: self.robot.world is not world or world.time >= end)

    async def _guide(self, request: Any, _: Any) -> None:
        world = self.robot.world
        arm = world.cell.arm(request.arm)
        if request.gripper not in ("", "open", "closed"):
            raise InputError(f"gripper: {unknown('state', request.gripper, ('open', 'closed'))}")
        if request.tcp and request.home:
            raise InputError("give either tcp or home")
        if request.tcp or request.home:
            move = (
                lead(world.cell, arm.name, world.q, pose_from_msg(request.tcp[0], "tcp"))
                if request.tcp
                else lead_home(world.cell, arm.name, world.q)
            )
            world.follow(move)
            await self._pause(move.times[-1])
        if request.gripper:
            world.grip(arm.name, getattr(arm.gripper, request.gripper))
            await self._pause(STROKE_SECONDS)

    async def _load(self, request: Any, _: Any) -> None:
        if bool(request.file) == bool(request.scene.objects):
            raise InputError("give either file or scene")
        if request.file:
            layout = load(Layout, request.file)
        else:
            layout = Layout(
                objects=scene_from_msg(request.scene).objects, camera=self.layout.camera
            )
        self.replace(layout)
        self.layout, self.recorder = layout, AnimationRecorder(self.robot.world.cell)

    async def _truth(self, request: Any, response: Any) -> None:
        world = self.robot.world
        scene = world.true_scene()
        response.scene = scene_to_msg(scene, Header(stamp=to_stamp(self.robot.now())))
        response.joints = joints_to_msg(world.cell.named(world.q))
        response.joints.velocity = floats(world.velocity)
        response.reached, response.goals = self.layout.score(scene)
        response.hits = world.collisions()
        if request.save_animation:
            if not self.animation:
                raise InputError("save_animation: the node was started without `animation`")
            self.recorder.finish(world.q, scene, response.reached, response.goals)
            await in_thread(self.node, lambda: self.recorder.save(Path(self.animation)))
