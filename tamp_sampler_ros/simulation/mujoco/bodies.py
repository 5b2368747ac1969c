"""The objects of a scene as MuJoCo bodies."""

from enum import IntEnum
from typing import Any

import mujoco
import numpy as np

from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, SPHERE, Hulls, Piece
from tamp_sampler_ros.geometry.mass import positive_attribute, weigh
from tamp_sampler_ros.geometry.pieces import piece_vertices
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.triangles import Triangles
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.simulation.appearance import paint

ROLLING = (1.0, 0.005, 0.0005)  # friction against sliding, spinning (m) and rolling (m)
MAX_PIECES = 5000
Kind = mujoco.mjtGeom
Geom = dict[str, Any]
"""Arguments of MuJoCo's `add_geom`."""
SOLID, SHELL = (
    mujoco.mjtMeshInertia.mjMESH_INERTIA_CONVEX,
    mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
)
PRIMITIVES = {BOX: Kind.mjGEOM_BOX, CYLINDER: Kind.mjGEOM_CYLINDER, SPHERE: Kind.mjGEOM_SPHERE}


class GeomGroup(IntEnum):
    """The first two are drawn. HULLS collide in place of a mesh that is only seen."""

    FIXED, LOOSE, ROBOT, HULLS = range(4)


def placed(pose: Array) -> Geom:
    """A pose as MuJoCo's `pos` and `quat`."""
    quat = np.empty(4)
    mujoco.mju_mat2Quat(quat, pose[:3, :3].flatten())
    return {"pos": pose[:3, 3], "quat": quat}


def inertial(mass: float, centre: Array, inertia: Array) -> dict[str, Any]:
    """Arguments of `add_body`, from kilograms, their centre, and kg·m² (3, 3) about that."""
    principal, axes = np.linalg.eigh(inertia)
    frame = np.eye(4)
    frame[:3, :3] = axes * np.sign(np.linalg.det(axes))
    moments = {"inertia": np.maximum(principal, 0), "iquat": placed(frame)["quat"]}
    return {"explicitinertial": True, "mass": mass, "ipos": centre, **moments}


def piece_geom(spec: Any, piece: Piece, hulls: Hulls, body_T_shape: Array = EYE) -> Geom:
    """One convex piece of a shape."""
    if (kind := PRIMITIVES.get(piece["kind"])) is None:
        return mesh_geom(spec, piece_vertices(piece, hulls)) | placed(body_T_shape)
    size = piece["half"][[0, 2, 2]] if piece["kind"] == CYLINDER else piece["half"]
    return {"type": kind, "size": size} | placed(body_T_shape @ piece["offset"])


def mesh_geom(spec: Any, vertices: Array, faces: Any = (), inertia: Any = SOLID) -> Geom:
    """It collides as its convex hull, and is drawn with its `faces`."""
    name, given = f"mesh {len(spec.meshes)}", np.ravel(faces).astype(int)
    spec.add_mesh(name=name, uservert=vertices.ravel(), userface=given, inertia=inertia)
    return {"type": Kind.mjGEOM_MESH, "meshname": name}


def mass_of(thing: SceneObject) -> float:
    """Kilograms: its `mass`, or else its attribute of that name, or else by its volume."""
    if not thing.mass and "mass" in thing.attributes and not positive_attribute(thing, "mass"):
        raise InputError(f"{thing.id}: attributes.mass: give kilograms above 0")
    return weigh(thing, shape_of(thing)).kilograms


def _skin(spec: Any, mesh: Triangles, body_T_shape: Array) -> Geom:
    """A mesh that is only seen. It need not enclose anything."""
    vertices, faces = mesh
    enough = np.resize(vertices, (max(len(vertices), 4), 3))  # MuJoCo asks for four
    return (
        mesh_geom(spec, enough, faces, SHELL)
        | placed(body_T_shape)
        | {"contype": 0, "conaffinity": 0}
    )


def _add_geoms(
    spec: Any, body: Any, thing: SceneObject, shape: Shape, body_T_shape: Array = EYE
) -> None:
    pieces, hulls = shape.pieces
    if len(pieces) > MAX_PIECES:
        raise InputError(f"{thing.id}: more cells than the simulator's limit of {MAX_PIECES}")
    group, color = GeomGroup.LOOSE if thing.movable else GeomGroup.FIXED, paint(thing)
    if not np.isin(pieces["kind"], list(PRIMITIVES)).all():
        body.add_geom(**_skin(spec, shape.mesh, body_T_shape), rgba=color, group=group)
        group = GeomGroup.HULLS
    rolls = thing.movable and shape.symmetry != "box"
    friction = {"condim": 6, "friction": ROLLING} if rolls else {}
    for piece in pieces:
        geom = piece_geom(spec, piece, hulls, body_T_shape)
        body.add_geom(**geom, **friction, rgba=color, group=group)


def add_object(spec: Any, thing: SceneObject) -> None:
    """Add a body named `object <id>`. A movable one is free, and rests on whatever is under it."""
    shape, where = shape_of(thing), {"name": f"object {thing.id}", **placed(thing.pose)}
    if not thing.movable:
        _add_geoms(spec, spec.worldbody.add_body(**where, explicitinertial=True), thing, shape)
        return
    mass, (_, centre, inertia) = mass_of(thing), shape.centred.mass_properties
    body = spec.worldbody.add_body(**where, **inertial(mass, centre + shape.centre, mass * inertia))
    body.add_freejoint()
    _add_geoms(spec, body, thing, shape.centred, from_xyz_rpy(shape.centre))
