"""What `moveit_py` does for us: it keeps a planning scene, checks plans, and finds paths."""

import copy
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
import yaml
from moveit.planning import MoveItPy, PlanRequestParameters
from moveit_msgs.msg import AttachedCollisionObject, CollisionObject, PlanningScene

from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Grip, Move
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.description import ROOT, Tool
from tamp_sampler_ros.ros.moveit.link import PlanRefused
from tamp_sampler_ros.ros.moveit.model import MoveItModel
from tamp_sampler_ros.ros.moveit.objects import (
    OURS,
    THEIRS,
    from_collision_object,
    to_collision_object,
)
from tamp_sampler_ros.ros.moveit.tools import tool_objects

SKIN = 0.001  # metres by which objects are shrunk for the check, since fingers must touch them
PADDINGS = (0.01, 0.002)  # metres beyond the clearance by which objects are grown for planning


def dense(path: Array, resolution: float) -> Array:
    """Points along a path, so that no joint moves further than `resolution` between two."""
    way = np.r_[0, np.abs(np.diff(path, axis=0)).max(axis=1).cumsum()]
    at = np.linspace(0, way[-1], ceil(way[-1] / resolution) + 1)
    return np.column_stack([np.interp(at, way, column) for column in path.T])


class MoveItBackEnd:
    """The monitored scene has the user's objects and what we `show`. Each request works on a copy.

    A process can have only one, and must end with `os._exit`: moveit_py crashes when torn down.
    """

    def __init__(
        self,
        model: MoveItModel,
        parameters: dict[str, Any],
        namespace: str,
        remappings: Mapping[str, str],
    ) -> None:
        self._model, self._cell = model, model.cell
        # A file, because `config_dict` is filed under a name that a namespaced node does not have.
        with tempfile.NamedTemporaryFile("w", suffix=".yaml", encoding="utf-8") as file:
            yaml.safe_dump({"/**": {"ros__parameters": parameters}}, file, allow_unicode=True)
            file.flush()
            self._moveit = MoveItPy(
                node_name="moveit_py",
                name_space=namespace,
                launch_params_filepaths=[file.name],
                remappings=dict(remappings),
            )
        self._monitor = self._moveit.get_planning_scene_monitor()
        self._components = {g: self._moveit.get_planning_component(g) for g in model.groups}
        self._request = PlanRequestParameters(self._moveit, "")

    def _put(self, scene: Any, objects: Iterable[SceneObject], q: Array, grow: float) -> None:
        """Replace our objects in `scene`. One that is held is shrunk by what counts as resting."""
        message = scene.planning_scene_message
        for held in message.robot_state.attached_collision_objects:
            if held.object.id.startswith(OURS):
                gone = CollisionObject(id=held.object.id, operation=CollisionObject.REMOVE)
                scene.process_attached_collision_object(AttachedCollisionObject(object=gone))
                scene.apply_collision_object(gone)
        names = []
        for known in message.world.collision_objects:
            if known.id.startswith(OURS):
                scene.apply_collision_object(
                    CollisionObject(id=known.id, operation=CollisionObject.REMOVE)
                )
            else:
                names.append(known.id)
        for thing in objects:
            if thing.held_by:
                tcp = self._cell.arm(thing.held_by).tcp
                in_hand = invert(self._cell.link_pose(tcp, q)) @ thing.pose
                held = AttachedCollisionObject(
                    link_name=tcp,
                    object=to_collision_object(thing, tcp, in_hand, -TOUCH),
                    touch_links=self._model.hands[thing.held_by],
                )
                scene.process_attached_collision_object(held)
            elif not thing.hidden_by and (grow > 0 or not thing.id.startswith(THEIRS)):
                shape = to_collision_object(thing, scene.planning_frame, thing.pose, grow)
                if shape.primitives or shape.meshes:
                    scene.apply_collision_object(shape)
                    names.append(shape.id)
        matrix = scene.allowed_collision_matrix
        for name in names:  # a robot's foot stands on its table
            for link in self._model.still:
                matrix.set_entry(name, link, True)

    def _copy(self, objects: Iterable[SceneObject], q: Array, grow: float) -> Any:
        with self._monitor.read_only() as monitored:
            scene = copy.copy(monitored)
        scene.current_state = self._at(copy.copy(scene.current_state), q)
        self._put(scene, objects, q, grow)
        return scene

    def _at(self, state: Any, q: Array) -> Any:
        state.joint_positions = self._cell.named(q)
        state.update()
        return state

    def show(self, objects: Sequence[SceneObject], q: Array) -> None:
        """Put the perceived and held objects into the monitored scene."""
        with self._monitor.read_write() as scene:
            self._put(scene, objects, q, 0.0)

    def adopt(self, other: PlanningScene) -> None:
        """Take over the user's objects from another planning scene, such as move_group's."""
        with self._monitor.read_write() as scene:
            for held in scene.planning_scene_message.robot_state.attached_collision_objects:
                if not held.object.id.startswith(OURS):
                    gone = CollisionObject(id=held.object.id, operation=CollisionObject.REMOVE)
                    scene.process_attached_collision_object(AttachedCollisionObject(object=gone))
            scene.remove_all_collision_objects()
            placed = scene.process_planning_scene_world(other.world)
            for held in other.robot_state.attached_collision_objects:
                placed &= scene.process_attached_collision_object(held)
        if not placed:
            raise InputError("move_group has objects in frames that the cell does not have")

    def obstacles(self) -> list[SceneObject]:
        """The user's collision objects, and the `tool_objects` of the attached ones."""
        with self._monitor.read_only() as scene:
            known = scene.planning_scene_message
        things = []
        for message in sorted(known.world.collision_objects, key=lambda o: o.id):
            if not message.id.startswith(OURS):
                things += from_collision_object(message)
        for held in sorted(known.robot_state.attached_collision_objects, key=lambda h: h.object.id):
            if not held.object.id.startswith(OURS):
                link = held.link_name if self._cell.model.existBodyName(held.link_name) else ROOT
                shapes, touched = tuple(from_collision_object(held.object)), tuple(held.touch_links)
                things += tool_objects(Tool(THEIRS + held.object.id, link, shapes, touched))
        return things

    def check(
        self, objects: Sequence[SceneObject], q: Array, steps: Sequence[Move | Grip], stride: float
    ) -> None:
        """Raise PlanRefused if the steps cannot be run from `q`. `stride` is in radians."""
        cell, world, q = self._cell, WorldModel[str](objects), q.copy()

        def grasp(arm: str, thing: int) -> None:
            world.attachments.attach(arm, cell.tcp_pose(arm, q), thing, world.poses[thing])

        for number, thing in enumerate(objects):
            if thing.held_by:
                grasp(thing.held_by, number)
        for number, step in enumerate(steps):
            if isinstance(step, Grip):
                q[cell.arm(step.arm).finger] = step.position
                world.attachments.pop(step.arm, None)
                if step.action == "grasp":
                    grasp(step.arm, world.index[step.object])
                continue
            scene = self._copy(world.scene().objects, q, -SKIN)
            state, joints = copy.copy(scene.current_state), [cell.index[j] for j in step.joints]
            points = dense(step.positions, stride)
            for count, point in enumerate(points, 1):
                q[joints] = point
                if not scene.is_state_valid(self._at(state, q), ""):
                    scene.is_state_valid(state, "", True)  # logs the bodies
                    place = f"{count / len(points):.0%} of the way through steps[{number}]"
                    raise PlanRefused(f"a collision {place}; its node's log names the bodies")
            for arm in world.attachments:
                world.move_holder(arm, cell.tcp_pose(arm, q))

    def path(
        self, objects: Sequence[SceneObject], start: Array, goal: Array, seconds: float
    ) -> Array | None:
        """Waypoints of whole configurations. Objects are grown as far as both ends allow."""
        cell, moved = self._cell, set(np.flatnonzero(abs(goal - start) > 1e-9).tolist())
        group = next((name for name, own in self._model.groups.items() if moved <= own), None)
        if group is None or not moved:  # no arm moves, so there is nothing to plan
            return np.array([start, goal])
        for grow in (*(cell.file.clearance + padding for padding in PADDINGS), -SKIN):
            scene = self._copy(objects, start, grow)
            ends = [self._at(copy.copy(scene.current_state), q) for q in (start, goal)]
            if all(scene.is_state_valid(end, "") for end in ends):
                break
        else:
            return None
        component, self._request.planning_time = self._components[group], max(seconds, 0.01)
        component.set_start_state(robot_state=ends[0])
        component.set_goal_state(robot_state=ends[1])
        result = component.plan(single_plan_parameters=self._request, planning_scene=scene)
        if not result:
            return None
        found = result.trajectory.get_robot_trajectory_msg().joint_trajectory
        path = np.tile(start, (len(found.points), 1))
        path[:, [cell.index[name] for name in found.joint_names]] = [
            p.positions for p in found.points
        ]
        return path
