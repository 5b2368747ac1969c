"""A cell as the URDF, SRDF and parameters that MoveIt needs, with a group of both arms."""

import copy
import xml.etree.ElementTree as ET
from itertools import combinations
from math import pi
from typing import Any

from tamp_sampler_ros.collision.links import group_parts
from tamp_sampler_ros.paths import cache_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import ENDLESS, ROOT
from tamp_sampler_ros.robot.meshes import Meshes, mesh_of
from tamp_sampler_ros.robot.tree import moving_dofs
from tamp_sampler_ros.simulation.mesh_files import write_mesh

TURNS = 4 * pi  # the limit of a continuous joint: a sampling planner needs one
PIPELINE = "ompl"


def urdf(cell: Cell, world_frame: str, as_read: bool = False) -> str:
    """With the cell's position limits, and rooted at `world_frame` unless that is a link.

    With `as_read`, each mesh is an STL file of the triangles that the planner has. MoveIt needs
    that, since it ignores the unit of a COLLADA file.
    """
    robot = copy.deepcopy(cell.description.urdf)
    if not cell.model.existBodyName(world_frame):
        for node in (*robot.iter("link"), *robot.iter("parent")):
            node.attrib = {k: world_frame if v == ROOT else v for k, v in node.attrib.items()}
    for mesh in robot.iter("mesh"):
        if as_read and not mesh.attrib["filename"].lower().endswith(".stl"):
            file = write_mesh(mesh_of(mesh), cache_path("meshes"))
            mesh.attrib.update(filename=str(file), scale="1 1 1")
        mesh.set("filename", f"file://{mesh.get('filename')}")
    for joint in robot.findall("joint"):
        if (number := cell.index.get(joint.attrib["name"])) is not None:
            lower, upper = cell.limits.lower[number], cell.limits.upper[number]
            ends = (-TURNS, TURNS) if upper >= ENDLESS else (float(lower), float(upper))
            for limit in joint.findall("limit"):
                limit.attrib.update(lower=repr(ends[0]), upper=repr(ends[1]))
    return ET.tostring(robot, encoding="unicode")


class MoveItModel:
    """`groups` are each arm and all arms, smallest first, with their joints' numbers.

    `hands` are each arm's links that touch what it holds, and `still` the links that never move.
    """

    def __init__(self, cell: Cell) -> None:
        self.cell, self._meshes = cell, Meshes(cell, envelopes=True)
        groups = {f"arm_{n}": set(arm.joints) for n, arm in enumerate(cell.arms.values())}
        self.groups = groups | {"all_arms": set[int]().union(*groups.values())}
        dofs = {part.link: moving_dofs(cell, part.joint) for part in self._meshes.parts}
        self.hands = {
            name: [link for link, moved in dofs.items() if moved >= set(arm.joints)]
            for name, arm in cell.arms.items()
        }
        self.still = [link for link, moved in dofs.items() if not moved & self.groups["all_arms"]]

    def srdf(self) -> str:
        """It exempts the pairs of links that the planner does not check either."""
        robot = ET.Element("robot", name=self.cell.description.urdf.attrib["name"])
        for name, joints in self.groups.items():
            group = ET.SubElement(robot, "group", name=name)
            for joint in sorted(joints):
                ET.SubElement(group, "joint", name=self.cell.joints[joint])
        bodies, checked = group_parts(self._meshes)
        links = [self._meshes.parts[parts[0]].link for parts in bodies]
        exempt = {
            (links[a], links[b]) for a, b in combinations(range(len(links)), 2) if not checked[a, b]
        }
        for link in sorted(self.cell.description.envelopes.intersection(links)):
            ET.SubElement(robot, "disable_default_collisions", link=link)
        for pair in sorted(map(sorted, self.cell.description.enabled)):
            if len(set(pair).intersection(links)) == 2:
                ET.SubElement(robot, "enable_collisions", link1=pair[0], link2=pair[1])
        for first, second in sorted(exempt | set(combinations(self.still, 2))):
            if first != second:
                ET.SubElement(
                    robot, "disable_collisions", link1=first, link2=second, reason="Never"
                )
        return ET.tostring(robot, encoding="unicode")

    def parameters(self, world_frame: str, planner: str, sim_time: bool) -> dict[str, Any]:
        """`planner` is the name of one of OMPL's. Its paths come untimed: we time them."""
        group = {"planner_configs": [planner], "longest_valid_segment_fraction": 0.002}
        # Unless all four are given, moveit_py aborts under simulated time.
        clock = {
            "depth": 1,
            "durability": "volatile",
            "history": "keep_last",
            "reliability": "best_effort",
        }
        return {
            "use_sim_time": sim_time,
            "qos_overrides": {"/clock": {"subscription": clock}},
            "robot_description": urdf(self.cell, world_frame, as_read=True),
            "robot_description_semantic": self.srdf(),
            "planning_scene_monitor_options": {"wait_for_initial_state_timeout": 0.0},
            "planning_pipelines": {"pipeline_names": [PIPELINE]},
            "plan_request_params": {
                "planning_pipeline": PIPELINE,
                "planner_id": planner,
                "planning_attempts": 1,
                "planning_time": 1.0,
                "max_velocity_scaling_factor": 1.0,
                "max_acceleration_scaling_factor": 1.0,
            },
            PIPELINE: {
                "planning_plugins": ["ompl_interface/OMPLPlanner"],
                "request_adapters": ["default_planning_request_adapters/CheckStartStateCollision"],
                "response_adapters": ["default_planning_response_adapters/ValidateSolution"],
                "planner_configs": {planner: {"type": f"geometric::{planner}"}},
                **{name: copy.deepcopy(group) for name in self.groups},
            },
        }
