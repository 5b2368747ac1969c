"""The robots and objects of a MuJoCo world as SDF models, so that both simulators have the same."""

import re
import xml.etree.ElementTree as ET
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.geometry.triangles import Triangles
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.simulation.gazebo.solids import PAD, Geometry, Pieces, fingertip, hull, solid
from tamp_sampler_ros.simulation.gazebo.topics import SET_POINTS
from tamp_sampler_ros.simulation.gazebo.twin import Twin
from tamp_sampler_ros.simulation.mesh_files import write_mesh
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup
from tamp_sampler_ros.simulation.simulator import Simulator
from tamp_sampler_ros.simulation.visuals import Visual, visuals

Kind = mujoco.mjtGeom
GAMMA = 2.2  # Gazebo takes colours as linear


def add(parent: ET.Element, tag: str, content: Any = None, /, **attributes: str) -> ET.Element:
    """A child element. Its content is text, numbers, or a dict of its own children."""
    element = ET.SubElement(parent, tag, attributes)
    if isinstance(content, dict):
        for name, inner in content.items():
            add(element, name, inner)
    elif content is not None:
        element.text = " ".join(map(str, np.ravel(content).tolist()))
    return element


def add_pose(parent: ET.Element, pose: Array) -> None:
    numbers = (*pose[:3, 3], *Rotation.from_matrix(pose[:3, :3]).as_quat())
    add(parent, "pose", numbers, rotation_format="quat_xyzw")


def add_system(parent: ET.Element, name: str, settings: Any) -> ET.Element:
    library = re.sub("(?<=.)(?=[A-Z])", "-", name).lower()
    file = f"gz-sim-{library}-system"
    return add(parent, "plugin", settings, filename=file, name=f"gz::sim::systems::{name}")


def _matrix(position: Array, turn: Array) -> Array:
    return np.r_[np.c_[turn.reshape(3, 3), position], [(0, 0, 0, 1)]]


def _add_shape(parent: ET.Element, pose: Array, shape: Geometry) -> None:
    add_pose(parent, pose)
    how = {"optimization": "convex_decomposition"} if "convex_decomposition" in shape[1] else {}
    add(add(parent, "geometry"), *shape, **how)


def _add_visual(link: ET.Element, name: str, pose: Array, shape: Geometry, rgba: Any) -> None:
    paint = np.array(rgba) ** GAMMA
    looks = {"material": {"ambient": paint, "diffuse": paint}, "cast_shadows": 0}
    _add_shape(add(link, "visual", looks, name=name), pose, shape)


class Models:
    """Gazebo starts each joint at 0, so here 0 is where the joint stands in `world`."""

    def __init__(self, world: Simulator, folder: Path) -> None:
        self.cell, self.model, self.data = world.cell, world.model, world.data
        self.twin, self.folder = Twin(world), folder
        self._carriers = self.model.body_weldid[self.model.geom_bodyid]
        self._visuals, self._tips = visuals(world.cell), set()
        for arm in self.cell.arms.values():
            tcp = self.cell.tcp_pose(arm.name, world.q)
            ahead = self.data.geom_xpos @ tcp[:3, :3] @ arm.approach
            for finger in self.model.jnt_bodyid[np.flatnonzero(self.cell.leader == arm.finger)]:
                self._tips.add(max(self._geoms(finger), key=ahead.__getitem__, default=-1))

    def _pose(self, body: int) -> Array:
        return _matrix(self.data.xpos[body], self.data.xmat[body])

    def _shape(self, geom: int) -> Geometry:
        kind, size = self.model.geom_type[geom], self.model.geom_size[geom]
        if kind == Kind.mjGEOM_BOX:
            return "box", {"size": 2 * size}
        if kind == Kind.mjGEOM_CYLINDER:
            return "cylinder", {"radius": size[0], "length": 2 * size[1]}
        if kind == Kind.mjGEOM_SPHERE:
            return "sphere", {"radius": size[0]}
        return "mesh", {"uri": str(write_mesh(self._mesh(geom), self.folder))}

    def _mesh(self, geom: int) -> Triangles:
        model, mesh = self.model, self.model.geom_dataid[geom]
        vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
        faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
        return vertices.astype(float), faces

    def _colliding(self, geom: int) -> Pieces:
        if not self.model.geom_contype[geom]:
            return []
        if self.model.geom_type[geom] == Kind.mjGEOM_MESH:
            return hull(self._mesh(geom)[0], self.folder)
        return (fingertip if geom in self._tips else solid)(self._shape(geom))

    def _add_link(
        self, parent: ET.Element, body: int, geoms: Any, looks: Sequence[Visual] = ()
    ) -> ET.Element:
        """An object looks like its geoms, and a robot's link like `looks`."""
        link, link_T_world = add(parent, "link", name=f"link_{body}"), invert(self._pose(body))
        for number, look in enumerate(looks):
            mesh: Geometry = "mesh", {"uri": str(write_mesh(look.mesh, self.folder))}
            _add_visual(link, f"look_{number}", np.eye(4), mesh, (*look.color, 1.0))
        for geom in geoms:
            pose = link_T_world @ _matrix(self.data.geom_xpos[geom], self.data.geom_xmat[geom])
            if self.model.geom_group[geom] in (GeomGroup.FIXED, GeomGroup.LOOSE):
                color = self.model.geom_rgba[geom]
                _add_visual(link, f"visual_{geom}", pose, self._shape(geom), color)
            for number, (piece, offset) in enumerate(self._colliding(geom)):
                surface = PAD if self._tips.intersection(geoms) else None  # one for a whole link
                collision = add(link, "collision", surface, name=f"collision_{geom}_{number}")
                _add_shape(collision, pose @ offset, piece)
        if body:
            moments = dict(zip(("ixx", "iyy", "izz"), self.model.body_inertia[body], strict=True))
            mass = add(link, "inertial", {"mass": self.model.body_mass[body], "inertia": moments})
            add_pose(mass, link_T_world @ _matrix(self.data.xipos[body], self.data.ximat[body]))
        return link

    def _geoms(self, body: int) -> Any:
        return np.flatnonzero(self._carriers == body)

    def _add_joint(self, robot: ET.Element, row: int) -> None:
        cell, body, zero = self.cell, self.model.jnt_bodyid[row], self.data.qpos[row]
        limit = {
            "lower": cell.model.lowerPositionLimit[row] - zero,
            "upper": cell.model.upperPositionLimit[row] - zero,
            "effort": cell.model.effortLimit[row],
        }
        slides = self.model.jnt_type[row] == mujoco.mjtJoint.mjJNT_SLIDE
        ends = {"parent": f"link_{self.model.body_parentid[body]}", "child": f"link_{body}"}
        name, leader = f"joint_{row}", self.twin.names[cell.leader[row]]
        joint = add(robot, "joint", ends, name=name, type="prismatic" if slides else "revolute")
        axis = add(joint, "axis", {"xyz": self.model.jnt_axis[row], "limit": limit})
        if name != leader:
            rule = {"multiplier": cell.multiplier[row], "offset": 0, "reference": 0}
            add(axis, "mimic", rule, joint=leader)

    def _add_robot(self, robot: ET.Element, bodies: Any, base: Any, foot: list[Visual]) -> None:
        twin = self.twin
        self._add_link(robot, 0, base, foot)
        add(robot, "joint", {"parent": "world", "child": "link_0"}, name="mount", type="fixed")
        settings = {"topic": SET_POINTS.gz_topic_name}
        servos = add_system(robot, "JointTrajectoryController", settings)
        for body in bodies:
            row = self.model.body_jntadr[body]
            joint = self.cell.leader[row]
            looks = [look for look in self._visuals if look.joint == row + 1]
            add_pose(self._add_link(robot, body, self._geoms(body), looks), self._pose(body))
            self._add_joint(robot, row)
            if twin.names[joint] == f"joint_{row}":
                add(servos, "joint_name", twin.names[joint])
                add(servos, "position_p_gain", twin.stiffness[joint])
                add(servos, "velocity_p_gain", twin.damping[joint])

    def add_to(self, world: ET.Element) -> None:
        """In the order that `Twin` expects. A part that never moves goes to the nearest robot."""
        model, data, fixed = self.model, self.data, self._geoms(0)
        bases = fixed[model.geom_group[fixed] == GeomGroup.ROBOT]
        feet = data.xpos[[bodies[0] for bodies in self.twin.robots]]
        nearest = np.linalg.norm(data.geom_xpos[bases, None] - feet, axis=2).argmin(axis=1)
        looks = [list[Visual]() for _ in feet]
        for look in (look for look in self._visuals if not look.joint):
            looks[np.linalg.norm(look.mesh[0].mean(axis=0) - feet, axis=1).argmin()].append(look)
        for number, bodies in enumerate(self.twin.robots):
            robot = add(world, "model", name=f"robot_{number}")
            self._add_robot(robot, bodies, bases[nearest == number], looks[number])
        for number, body in enumerate(self.twin.objects):
            name = re.sub(r"\W", "_", model.body(body).name.removeprefix("object "), flags=re.ASCII)
            thing = add(world, "model", name=f"object_{number}_{name}")
            add_pose(thing, self._pose(body))
            self._add_link(thing, body, self._geoms(body))
        furniture = add(world, "model", {"static": "true"}, name="furniture")
        self._add_link(furniture, 0, np.setdiff1d(fixed, bases))
