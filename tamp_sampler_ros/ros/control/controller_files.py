"""Read the controllers that MoveIt's or ros2_control's file lists."""

from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tamp_sampler_ros.model.files import read_ros_yaml
from tamp_sampler_ros.model.schema import Name, parse
from tamp_sampler_ros.model.uris import resolve

Kind = Literal[
    "FollowJointTrajectory", "JointTrajectory", "GripperCommand", "ParallelGripperCommand"
]
MANAGER, PARAMETERS = "moveit_simple_controller_manager", "ros__parameters"
PLUGINS = (
    ("*JointTrajectoryController", "FollowJointTrajectory"),
    ("parallel_gripper*", "ParallelGripperCommand"),
    ("*/GripperActionController", "GripperCommand"),
)
ENDPOINTS: dict[Kind, str] = {
    "FollowJointTrajectory": "follow_joint_trajectory",
    "JointTrajectory": "joint_trajectory",
    "GripperCommand": "gripper_cmd",
    "ParallelGripperCommand": "gripper_cmd",
}
"""What ros2_control's controllers call the action or topic of each kind."""


class ControllerEntry(BaseModel):
    type: Kind
    action_ns: str | None = None
    default: bool = True
    joints: tuple[Name, ...] = Field(min_length=1)

    def address(self, name: str) -> str:
        """Of its action or topic. The Setup Assistant leaves `action_ns` out."""
        if self.action_ns is None:
            return f"{name.removesuffix('/' + ENDPOINTS[self.type])}/{ENDPOINTS[self.type]}"
        return f"{name}/{self.action_ns}".rstrip("/")


class _Manager(BaseModel):
    model_config = ConfigDict(extra="allow")
    controller_names: tuple[Name, ...]


def _mapping(data: Any, *keys: str) -> dict[Any, Any]:
    """What lies under `keys`, or nothing."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _nodes(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str, dict[Any, Any]]]:
    """The namespace, name and parameters of each node in a ROS parameter file.

    A namespace with a wildcard is given as none.
    """
    for key, value in _mapping(data).items():
        if key == PARAMETERS and path:
            namespace = "/".join(path[:-1])
            yield "" if "*" in namespace else namespace, path[-1], _mapping(value)
        else:
            yield from _nodes(value, (*path, *str(key).strip("/").split("/")))


def _ros2_control(nodes: list[tuple[str, str, dict[Any, Any]]]) -> dict[str, Any]:
    """Its controllers in the form of MoveIt's file.

    Their names are relative, unless the file is for several namespaces.
    """
    spaces = sorted({namespace for namespace, _, _ in nodes if namespace}) or [""]
    found: dict[str, Any] = {}
    for space in spaces:
        here: dict[str, dict[Any, Any]] = {}
        for namespace, name, parameters in nodes:
            if namespace in (space, ""):
                here.setdefault(name, {}).update(parameters)
        manager = here.get("controller_manager", {})
        for name in (name for name in {**manager, **here} if name in here):
            own = here[name]
            plugin = _mapping(manager, name).get("type") or manager.get(f"{name}.type")
            for pattern, kind in PLUGINS:
                if fnmatch(str(plugin or own.get("type")), pattern):
                    joints = [own["joint"]] if "joint" in own else own.get("joints")
                    key = f"/{space}/{name}" if len(spaces) > 1 else name
                    found.setdefault(key, {"type": kind, "joints": joints})
    return found | {"controller_names": list(found)}


def _moveit(data: Any) -> dict[Any, Any]:
    """MoveIt's list, which may be a whole file or a node's parameters."""
    places = [data, _mapping(data, "/**"), *(parameters for _, _, parameters in _nodes(data))]
    return next(filter(None, (_mapping(place, MANAGER) for place in places)), {})


def controller_entries(uri: str) -> dict[str, ControllerEntry]:
    """By name. Of a package's two files, MoveIt's counts if it lists controllers."""
    path = resolve(uri)
    if path.is_dir():
        moveit = path / "config" / "moveit_controllers.yaml"
        listed = moveit.is_file() and _moveit(read_ros_yaml(moveit))
        path = moveit if listed else moveit.with_name("ros2_controllers.yaml")
    data = read_ros_yaml(path)
    nodes = list(_nodes(data))
    data = _moveit(data) or (_ros2_control(nodes) if nodes else _mapping(data, "/**") or data)
    names = parse(_Manager, data, str(path)).controller_names
    return {name: parse(ControllerEntry, data.get(name), f"{path}: {name}") for name in names}
