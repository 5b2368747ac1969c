"""The node that records demonstrations, learns tasks from them, and applies tasks to scenes."""

from pathlib import Path
from typing import Literal

from pydantic import Field
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.node import Node
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import Record as Checked
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.task import Several, Task
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.convert_scene import given, scene_from_msg
from tamp_sampler_ros.ros.convert_teaching import BAD_REQUEST, reproduction_to_msg
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import LATEST, describe_error, in_thread, now, run, to_seconds
from tamp_sampler_ros.ros.parameters import CellSettings, declare
from tamp_sampler_ros.ros.rviz.object_markers import candidate_markers
from tamp_sampler_ros.srv import Learn, Record, Reproduce
from tamp_sampler_ros.teaching.learning import learn_files
from tamp_sampler_ros.teaching.recorder import Recorder
from tamp_sampler_ros.teaching.reproduction import reproduce
from tamp_sampler_ros.teaching.wording import say_task


class ReproductionSettings(CellSettings):
    task: str = Field("", description="The task file for requests that name none.")
    tf: bool = Field(True, description="Use tf2 for object lists that are not in the world frame.")
    max_age: float = Field(5.0, gt=0, description="Seconds after which an object list is stale.")


class _ReproduceOptions(Checked):
    several: Several | None = None
    command: Literal["start", "keyframe", "undo", "finish"] = "keyframe"


def _file(name: str, field: str) -> Path:
    if not name:
        raise InputError(f"request: {field}: name a file")
    return Path(name).expanduser()


class ReproductionNode(Node):
    def __init__(self) -> None:
        super().__init__("reproduction")
        self.settings = declare(self, ReproductionSettings)
        if self.settings.task:
            load(Task, _file(self.settings.task, "task"))
        cell = Cell.load(self.settings.cell)
        self.recorder, self.joints = Recorder(cell), JointStates(self, cell)
        self._fixtures = cell.file.fixtures
        self.frames = Frames(self, self.settings.world_frame, self.settings.tf)
        self._seen: Scene | InputError = InputError("none has arrived; is perception running?")
        self._arrival = now(self)
        self._markers = self.create_publisher(MarkerArray, "candidate_markers", LATEST)
        self.create_subscription(ObjectList, "objects", self._see, LATEST)
        self.create_service(Reproduce, "reproduce", self._reproduce)
        self.create_service(Record, "record", self._record)
        slow = MutuallyExclusiveCallbackGroup()
        self.create_service(Learn, "learn", self._learn, callback_group=slow)

    def _scene(self, message: ObjectList) -> Scene:
        """With the cell's fixtures, which demonstrations have too."""
        things = (*scene_from_msg(message, self.frames.locate).objects, *self._fixtures)
        return parse(Scene, {"objects": [*{t.id: t for t in things}.values()]}, "the list")

    def _see(self, message: ObjectList) -> None:
        self._arrival = now(self)
        try:
            if not message.trusted:
                raise InputError("perception does not trust its view")
            self._seen = self._scene(message)
            self.recorder.see(self._seen, to_seconds(message.header.stamp) or self._arrival)
        except InputError as error:
            self._seen = error

    def _latest(self) -> Scene:
        if isinstance(self._seen, InputError):
            raise InputError(f"objects: {self._seen}")
        if (age := abs(now(self) - self._arrival)) > self.settings.max_age:
            raise InputError(f"objects: the last list came {age:.1f} s ago; is perception running?")
        return self._seen

    def _reproduce(self, request: Reproduce.Request, _: object) -> Reproduce.Response:
        try:
            several = parse(_ReproduceOptions, given(request, ["several"]), "request").several
            task = load(Task, _file(request.task or self.settings.task, "task"))
            scene = self._scene(request.scene) if request.scene.objects else self._latest()
            result = reproduce(task, scene, several)
        except Exception as error:
            return Reproduce.Response(status=BAD_REQUEST, message=describe_error(self, error))
        header = Header(frame_id=self.settings.world_frame)
        self._markers.publish(candidate_markers(result, scene, header))
        return reproduction_to_msg(result, header.frame_id)

    def _record(self, request: Record.Request, response: Record.Response) -> Record.Response:
        try:
            command = parse(_ReproduceOptions, {"command": request.command}, "request").command
            if command == "start":
                path = _file(request.file, "file")
                self._latest()
                response.message = self.recorder.start(path, self.joints.current())
            elif command == "keyframe":
                q = self.joints.current()
                response.message = self.recorder.record(q, request.arm, request.gripper)
            else:
                response.message = getattr(self.recorder, command)()
            response.success = True
        except Exception as error:
            response.message = describe_error(self, error)
        response.keyframes = len(self.recorder)
        return response

    async def _learn(self, request: Learn.Request, response: Learn.Response) -> Learn.Response:
        try:
            several = parse(_ReproduceOptions, given(request, ["several"]), "request").several
            paths = [_file(name, "demonstrations") for name in request.demonstrations]
            out = _file(request.task, "task")
            learned = await in_thread(self, lambda: learn_files(paths, out, several))
        except Exception as error:
            response.message = describe_error(self, error)
            return response
        response.success, response.message = True, say_task(learned.task)
        response.undecided = list(learned.undecided)
        return response


def main() -> None:
    run(ReproductionNode)
