"""A terminal for teaching: typed commands work the grippers and have keyframes recorded."""

import sys
import time
from collections.abc import Iterable
from math import atan2, degrees, pi, radians
from pathlib import Path

from tamp_sampler_ros.execution.hands import openness
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.settings import USUAL_FORCE
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Target
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import Client, session, wait_until
from tamp_sampler_ros.ros.control.controllers import choose_controllers
from tamp_sampler_ros.ros.control.grippers import GripperDriver
from tamp_sampler_ros.ros.control.transport import RobotSettings
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.simulation import jogging
from tamp_sampler_ros.srv import Guide, Record
from tamp_sampler_ros.teaching.recorder import CLOSED

HELP = """\
Enter or record   record each arm that has moved
close, open       work the gripper, and record
undo              remove the last keyframe
finish            end the demonstration
arm NAME          the arm for close, open, move, jog and home
where             where the hands are, and the objects in view
jog [KEYS]        simulator only: step the hand by keys
move X Y Z [YAW]  simulator only: lead the hand there, pointing down (metres, degrees)
home              simulator only: lead the arm home"""
COMMANDS = ("record", "close", "open", "undo", "finish", "arm", "move", "home", "jog", "where")
PATIENCE = 10.0  # seconds to wait for a node or a controller
SLOWEST = 120.0  # seconds for a motion, in a simulator that may be far behind real time
AT_REST = (0.002, 0.7)  # a gripper moves less than this part of its stroke in this many seconds


class Terminal:
    def __init__(self, client: Client, settings: RobotSettings, arm: str | None) -> None:
        self.client, self.settings, self.cell = client, settings, Cell.load(settings.cell)
        self.arm = self.cell.arm(arm or next(iter(self.cell.arms)))
        self.joints = JointStates(client.node, self.cell)
        self.jogger = jogging.Jogger()
        self._seen: ObjectList | None = None
        client.node.create_subscription(ObjectList, "objects", self._see, LATEST)
        squeeze, force = settings.squeeze, settings.grip_force or USUAL_FORCE
        self.grippers = {
            name: GripperDriver(client.node, each, self.cell.arms[name].gripper, squeeze, force)
            for name, each in choose_controllers(self.cell, settings).grippers.items()
        }

    def _see(self, message: ObjectList) -> None:
        self._seen = message

    def tell(self, command: str, **fields: str) -> str:
        request = Record.Request(command=command, **fields)
        response = self.client.call(Record, "record", request, PATIENCE)
        if not response.success:
            raise InputError(response.message)
        count = f"keyframe {response.keyframes}: " * (command == "keyframe")
        return f"{count}{response.message}"

    def obey(self, line: str) -> str:
        """Carry out a command, which its first letters are enough for, and say what it did."""
        word, *rest = line.split() or ["record"]
        command = next((name for name in COMMANDS if name.startswith(word.lower())), None)
        if command is None:
            raise InputError(f"{unknown('command', word, COMMANDS)}\n{HELP}")
        if command == "move":
            return self._lead(Guide.Request(tcp=[pose_to_msg(_pointing_down(rest).pose)]))
        if command == "jog":
            return self._jog("".join(rest)) if rest else self._jog_live()
        if command == "where":
            return self._where()
        if len(rest) > 1 or (command == "arm" and not rest):
            raise InputError(f"{command}: give one arm's name")
        arm = self.cell.arm(rest[0]) if rest else self.arm
        if command == "record":
            return self.tell("keyframe", arm=arm.name if rest else "")
        if command in ("undo", "finish"):
            return self.tell(command)
        self.arm = arm
        if command == "arm":
            return f"the arm is {arm.name}"
        if command == "home":
            return self._lead(Guide.Request(home=True))
        state = "open" if command == "open" else "closed"
        self._work_gripper(state)
        return self.tell("keyframe", arm=arm.name, gripper=state)

    def _lead(self, request: Guide.Request) -> str:
        request.arm = self.arm.name
        what = "the simulator, which alone can be led by typing"
        wait_until(lambda: self.client.offered("simulator/guide"), what, 3.0)
        response = self.client.call(Guide, "simulator/guide", request, SLOWEST)
        if not response.success:
            raise InputError(response.message)
        return f"{self.arm.name} is there"

    def _joints_now(self) -> Array:
        joints = [*self.arm.joints]
        wait_until(lambda: self.joints.read()[1][joints].min() > 0, "joint_states", PATIENCE)
        return self.joints.current(PATIENCE)

    def _jog(self, keys: str) -> str:
        pose = self.cell.tcp_pose(self.arm.name, self._joints_now())
        for target in self.jogger.targets(pose, keys):
            self._lead(Guide.Request(tcp=[pose_to_msg(target)]))
            pose = target
        return f"{self.arm.name} is at {_place(pose)}; {self.jogger.step}"

    def _jog_live(self) -> str:
        if not sys.stdin.isatty():
            raise InputError("jog: give its keys, as in `jog 3ff2a`")
        print(jogging.HELP)
        for key in jogging.pressed(sys.stdin):
            try:
                print(self._jog(key), flush=True)
            except InputError as error:
                print(f"error: {error}", file=sys.stderr)
        return "jogging has ended"

    def _where(self) -> str:
        q = self._joints_now()
        lines = [f"{arm} is at {_place(self.cell.tcp_pose(arm, q))}" for arm in self.cell.arms]
        seen = wait_until(lambda: self._seen, "the list of objects", PATIENCE)
        for thing in scene_from_msg(seen).objects:
            if thing.movable:
                lines.append(f"{called(thing)} is at {_place(thing.pose)}")
        return "\n".join(lines)

    def _work_gripper(self, state: str) -> None:
        """Some drivers must be told an object's width, so first close on it to find that."""
        driver, gripper = self.grippers[self.arm.name], self.arm.gripper
        for channel in driver.channels:
            what = f"a controller at {channel.address}"
            wait_until(lambda channel=channel: channel.ready, what, PATIENCE)  # type: ignore[misc]
        driver.grip(getattr(gripper, state), None)
        position = self._rest_position()
        if (1 - openness(gripper, position) > CLOSED) != (state == "closed"):
            raise InputError(f"the gripper of {self.arm.name} is not {state}; nothing is recorded")
        if state == "closed":
            driver.grip(position, self.settings.grip_force or USUAL_FORCE)

    def _rest_position(self) -> float:
        gripper, finger = self.arm.gripper, self.arm.finger
        still = AT_REST[0] * abs(gripper.closed - gripper.open)
        position, since = float("inf"), 0.0
        deadline = time.monotonic() + SLOWEST
        while time.monotonic() < deadline:
            q, stamps = self.joints.read()
            if abs(q[finger] - position) > still or since == float("-inf"):
                position, since = float(q[finger]), float(stamps[finger])
            elif stamps[finger] - since > AT_REST[1]:
                return position
            time.sleep(0.02)
        raise InputError(f"joint_states: {gripper.joint} is not seen to come to rest")


def _place(pose: Array) -> str:
    """As `move` takes it."""
    x, y, z = pose[:3, 3]
    return f"{x:.3f} {y:.3f} {z:.3f} {degrees(atan2(pose[1, 0], pose[0, 0])):.0f}"


def _pointing_down(words: list[str]) -> Target:
    try:
        x, y, z, yaw = (*map(float, words), *[0.0] * (len(words) == 3))
    except ValueError:
        raise InputError("move: give X Y Z in metres and, if you like, YAW in degrees") from None
    return parse(Target, {"xyz": (x, y, z), "rpy": (pi, 0, radians(yaw))}, "move")


def converse(terminal: Terminal, path: Path, lines: Iterable[str], forgiving: bool) -> None:
    """Record until `finish` or the end of `lines`. With `forgiving`, a fault does not end it."""
    print(terminal.tell("start", file=str(path.resolve())), flush=True)
    try:
        for line in lines:
            if line.strip() and "finish".startswith(line.strip().lower()):
                break
            try:
                print(terminal.obey(line), flush=True)
            except (InputError, TimeoutError) as error:
                if not forgiving:
                    raise
                print(f"error: {error}", file=sys.stderr)
    finally:
        print(terminal.tell("finish"))


def teach_with(client: Client, path: Path, settings: RobotSettings, arm: str | None) -> None:
    """Record one demonstration from standard input. The grippers are left as they are."""
    terminal = Terminal(client, settings, arm)
    if sys.stdin.isatty():
        print(HELP)
    converse(terminal, path, sys.stdin, forgiving=sys.stdin.isatty())


def teach(path: Path, settings: RobotSettings, arm: str | None, namespace: str) -> None:
    try:
        with session("teach", namespace) as client:
            teach_with(client, path, settings, arm)
    except TimeoutError as error:
        raise InputError(f"{error}; are the nodes running in {namespace}?") from None
