"""Build the MuJoCo model of a cell and a scene. Nothing here knows any particular robot."""

from collections.abc import Sequence
from typing import Any

import mujoco
import numpy as np

from tamp_sampler_ros.geometry.pieces import coal_pieces
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS
from tamp_sampler_ros.robot.end_effectors import end_effectors
from tamp_sampler_ros.robot.meshes import Meshes, Part
from tamp_sampler_ros.simulation.mujoco.bodies import (
    Geom,
    GeomGroup,
    add_object,
    inertial,
    mesh_geom,
    piece_geom,
    placed,
)

TIMESTEP = 0.001  # a held object drifts by this times its centripetal acceleration, each second
BANDWIDTH = 60.0  # rad/s, the natural frequency of each arm joint's servo
ROTOR = 0.2  # kg·m², the inertia of a motor as its joint feels it
JAW_MASS, JAW_STIFFNESS = 0.25, 5000.0  # kg and N/m, along the gap between the fingers
NUDGE = 0.001  # metres of a finger's travel over which its leverage is taken
SOLREF, SOLIMP = (2 * TIMESTEP, 1.0), (0.99, 0.999, 0.001, 0.5, 2.0)  # nearly rigid contacts


def leverages(cell: Cell) -> dict[int, float]:
    """By gripper joint: the metres by which one unit of it changes the gap, at half stroke."""
    levers, hands = {}, end_effectors(cell)
    for name, arm in cell.arms.items():
        half = (arm.gripper.open + arm.gripper.closed) / 2
        levers[arm.finger] = 2 * NUDGE / abs(hands[name].advance(half, NUDGE) - half)
    return levers


def _add_joints(spec: Any, cell: Cell, levers: dict[int, float]) -> list[Any]:
    """One body for each of Pinocchio's joints, in its order, with the world first."""
    model, bodies = cell.model, [spec.worldbody]
    elements = {joint.get("name"): joint for joint in cell.description.urdf.findall("joint")}
    for number, name in list(enumerate(model.names))[1:]:
        inertia, leader = model.inertias[number], int(cell.leader[number - 1])
        body = bodies[model.parents[number]].add_body(
            name=f"joint {name}",
            **placed(model.jointPlacements[number].homogeneous),
            gravcomp=1,
            **inertial(inertia.mass, inertia.lever, inertia.inertia),
        )
        axis, slides = elements[name].find("axis"), elements[name].get("type") == "prismatic"
        body.add_joint(
            name=name,
            type=mujoco.mjtJoint.mjJNT_SLIDE if slides else mujoco.mjtJoint.mjJNT_HINGE,
            axis=np.array(("1 0 0" if axis is None else axis.get("xyz", "1 0 0")).split(), float),
            armature=JAW_MASS * levers[leader] ** 2 if leader in levers else ROTOR,
            limited=False,  # the controllers keep the limits
        )
        if name not in cell.index:
            mimic = spec.add_equality(
                type=mujoco.mjtEq.mjEQ_JOINT,
                name1=name,
                name2=cell.joints[leader],
                solref=SOLREF,
                solimp=SOLIMP,
            )
            mimic.data[:2] = cell.offset[number - 1], cell.multiplier[number - 1]
        bodies.append(body)
    return bodies


def _part_geom(spec: Any, part: Part) -> Geom:
    if part.primitive is None:
        return mesh_geom(spec, *part.mesh) | placed(part.joint_T_part)
    pieces, hulls = coal_pieces(part.shape, 1)
    return piece_geom(spec, pieces[0], hulls, part.joint_T_part)


def _add_links(spec: Any, meshes: Meshes, carriers: list[Any], levers: dict[int, float]) -> None:
    """Each link is a body without mass, so that pairs of links can be exempted from collisions."""
    cell, links = meshes.cell, dict[str, Any]()
    for part in meshes.parts:
        if part.link not in links:
            links[part.link] = carriers[part.joint].add_body(
                name=f"link {part.link}", explicitinertial=True
            )
        finger = part.joint > 0 and cell.leader[part.joint - 1] in levers
        links[part.link].add_geom(
            **_part_geom(spec, part),
            condim=4 if finger else 3,  # rubber pads resist twisting too
            group=GeomGroup.ROBOT,
        )
    for pair in cell.description.exempt:
        if len(pair) == 2 and pair <= links.keys():
            _exclude(spec, *(f"link {name}" for name in sorted(pair)))


def _exclude(spec: Any, a: str, b: str) -> None:
    if not any({a, b} == {pair.bodyname1, pair.bodyname2} for pair in spec.excludes):
        spec.add_exclude(bodyname1=a, bodyname2=b)


def _exempt_what_touches_at_home(spec: Any, cell: Cell) -> Any:
    """Links that touch at home, with hands open or shut, and bases on the floor, never collide.

    Returns the data of the robots at home.
    """
    model = spec.compile()
    model.geom_margin[:] = 0.001
    data = mujoco.MjData(model)
    shut = cell.configuration({arm.gripper.joint: arm.gripper.closed for arm in cell.arms.values()})
    for q in (shut, cell.home):
        data.qpos[: cell.model.nq] = cell.expand(q)
        mujoco.mj_forward(model, data)
        for pair in model.geom_bodyid[data.contact.geom]:
            link, other = sorted((model.body(number) for number in pair), key=lambda b: b.name)
            on_wheels = model.body(link.parentid[0]).name.endswith(BASE_JOINTS)
            if other.name.startswith("link") or (on_wheels and other.weldid[0] == 0):
                _exclude(spec, link.name, other.name)
    return model, data


def build(meshes: Meshes, things: Sequence[SceneObject], levers: dict[int, float]) -> Any:
    """The model. Its first joints are Pinocchio's, and its actuators are servos for `cell.joints`.

    `levers` are the cell's `leverages`.
    """
    cell, spec = meshes.cell, mujoco.MjSpec()
    spec.compiler.degree, spec.compiler.balanceinertia = False, True
    spec.compiler.boundmass, spec.compiler.boundinertia = 1e-4, 1e-9
    option = spec.option
    option.timestep, option.integrator = TIMESTEP, mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    option.cone, option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10  # held things do not creep
    option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP  # things at rest cost nothing
    option.tolerance = 1e-6
    spec.default.geom.solref, spec.default.geom.solimp = SOLREF, SOLIMP
    _add_links(spec, meshes, _add_joints(spec, cell, levers), levers)
    for thing in things:
        add_object(spec, thing)
    model, at_home = _exempt_what_touches_at_home(spec, cell)
    for number, name in enumerate(cell.joints):
        row = cell.model.getJointId(name) - 1
        unit, column = np.eye(model.nv)[row], np.empty(model.nv)
        mujoco.mj_mulM(model, at_home, column, unit)
        inertia, effort = column[row], cell.model.effortLimit[row]
        stiffness = BANDWIDTH**2 * inertia
        if number in levers:
            stiffness = JAW_STIFFNESS * levers[number] ** 2
            effort *= 2  # the limit is one finger's, and this servo drives both
        servo = spec.add_actuator(
            trntype=mujoco.mjtTrn.mjTRN_JOINT,
            target=name,
            forcelimited=True,
            forcerange=np.array([-1, 1]) * (effort if 0 < effort < np.inf else 1e6),
        )
        servo.set_to_position(kp=stiffness, kv=2 * np.sqrt(stiffness * inertia))
    return spec.compile()
