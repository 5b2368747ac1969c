"""A terminal for teaching: typed commands work the grippers and have keyframes recorded."""

import sys
import time
from collections.abc import Iterable
from math import pi, radians
from pathlib import Path

import rclpy
from rclpy.signals import SignalHandlerOptions

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Target
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.controllers import choose_controllers
from tamp_sampler_ros.ros.geometry import pose_to_msg
from tamp_sampler_ros.ros.grippers import GripperDriver
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.transport import RobotSettings
from tamp_sampler_ros.srv import Guide, Record
from tamp_sampler_ros.teaching.recorder import CLOSED

HELP = """\
Enter or record   record each arm that has moved
close, open       work the gripper, and record
undo              remove the last keyframe
finish            end the demonstration
arm NAME          the arm for close, open, move and home
move X Y Z [YAW]  simulator only: lead the hand there, pointing down (metres, degrees)
home              simulator only: lead the arm home"""
PATIENCE = 10.0  # seconds to wait for a node or a controller
AT_REST = (0.002, 0.7)  # a gripper moves less than this part of its stroke in this many seconds


class Terminal:
    def __init__(self, client: Client, settings: RobotSettings, arm: str | None) -> None:
        self.client, self.settings, self.cell = client, settings, Cell.load(settings.cell)
        self.arm = self.cell.arm(arm or next(iter(self.cell.arms)))
        self.joints = JointStates(client.node, self.cell)
        squeeze, force = settings.squeeze, settings.grip_force
        self.grippers = {
            name: GripperDriver(client.node, each, self.cell.arms[name].gripper, squeeze, force)
            for name, each in choose_controllers(self.cell, settings).grippers.items()
        }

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
        commands = ("record", "close", "open", "undo", "finish", "arm", "move", "home")
        command = next((name for name in commands if name.startswith(word.lower())), None)
        if command is None:
            raise InputError(f"{unknown('command', word, commands)}\n{HELP}")
        if command == "move":
            return self._lead(Guide.Request(tcp=[pose_to_msg(_pointing_down(rest).pose)]))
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
        wait_until(self._simulated, "the simulator, which alone can be led by typing", 3.0)
        response = self.client.call(Guide, "simulator/guide", request)
        if not response.success:
            raise InputError(response.message)
        return f"{self.arm.name} is there"

    def _simulated(self) -> bool:
        name = self.client.node.resolve_service_name("simulator/guide")
        return any(name == each for each, _ in self.client.node.get_service_names_and_types())

    def _work_gripper(self, state: str) -> None:
        """Some drivers must be told an object's width, so first close on it to find that."""
        driver, gripper = self.grippers[self.arm.name], self.arm.gripper
        for channel in driver.channels:
            what = f"a controller at {channel.address}"
            wait_until(lambda channel=channel: channel.ready, what, PATIENCE)  # type: ignore[misc]
        driver.grip(getattr(gripper, state), None)
        position = self._rest_position()
        stroke = (position - gripper.open) / (gripper.closed - gripper.open)
        if (stroke > CLOSED) != (state == "closed"):
            raise InputError(f"the gripper of {self.arm.name} is not {state}; nothing is recorded")
        if state == "closed":
            driver.grip(position, self.settings.grip_force)

    def _rest_position(self) -> float:
        gripper, finger = self.arm.gripper, self.arm.finger
        still = AT_REST[0] * abs(gripper.closed - gripper.open)
        position, since = float("inf"), 0.0
        deadline = time.monotonic() + 3 * PATIENCE
        while time.monotonic() < deadline:
            q, stamps = self.joints.read()
            if abs(q[finger] - position) > still or since == float("-inf"):
                position, since = float(q[finger]), float(stamps[finger])
            elif stamps[finger] - since > AT_REST[1]:
                return position
            time.sleep(0.02)
        raise InputError(f"joint_states: {gripper.joint} is not seen to come to rest")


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


def teach(path: Path, settings: RobotSettings, arm: str | None, namespace: str) -> None:
    """Record one demonstration from standard input. The grippers are left as they are."""
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        client = Client("teach", namespace)
    except rclpy.exceptions.InvalidNamespaceException as error:
        raise InputError(f"--namespace: {error}") from None
    try:
        terminal = Terminal(client, settings, arm)
        if sys.stdin.isatty():
            print(HELP)
        converse(terminal, path, sys.stdin, forgiving=sys.stdin.isatty())
    except TimeoutError as error:
        raise InputError(f"{error}; are the nodes running in {namespace}?") from None
    finally:
        client.close()
        rclpy.shutdown()
