"""The objects of a scene as MuJoCo bodies."""

from collections.abc import Iterator
from typing import Any

import coal
import mujoco
import numpy as np

from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.simulation.appearance import paint

DENSITY = 500.0  # kg/m³, a light wood; an object's `mass` attribute overrides it
ROLLING = (1.0, 0.005, 0.0005)  # friction against sliding, spinning (m) and rolling (m)
STAVES = 20  # the boxes that make the wall of a round container
MAX_PIECES = 5000
Kind = mujoco.mjtGeom
Geom = dict[str, Any]


def placed(pose: Array) -> Geom:
    """A pose as MuJoCo's `pos` and `quat`."""
    quat = np.empty(4)
    mujoco.mju_mat2Quat(quat, pose[:3, :3].flatten())
    return {"pos": pose[:3, 3], "quat": quat}


def coal_geom(spec: Any, shape: Any, scale: float = 1.0) -> Geom:
    """A Coal shape as a geom. A mesh is seen as it is, and collides as its convex hull."""
    if isinstance(shape, coal.Box):
        return _box(shape.halfSide)
    if isinstance(shape, coal.Sphere):
        return {"type": Kind.mjGEOM_SPHERE, "size": (shape.radius, 0, 0)}
    if isinstance(shape, coal.Cylinder):
        return _cylinder(shape.radius, shape.halfLength)
    vertices, faces = triangles(shape)
    mesh = spec.add_mesh(
        name=f"mesh {len(spec.meshes)}",
        uservert=(vertices * scale).ravel(),
        userface=faces.ravel(),
        inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_CONVEX,
    )
    return {"type": Kind.mjGEOM_MESH, "meshname": mesh.name}


def _box(half: Any, pos: Any = (0, 0, 0), yaw: float = 0.0) -> Geom:
    quat = (np.cos(yaw / 2), 0, 0, np.sin(yaw / 2))
    return {"type": Kind.mjGEOM_BOX, "size": half, "pos": pos, "quat": quat}


def _cylinder(radius: float, half_height: float, z: float = 0.0) -> Geom:
    return {"type": Kind.mjGEOM_CYLINDER, "size": (radius, half_height, 0), "pos": (0, 0, z)}


def _container(thing: SceneObject, wall: float) -> Iterator[Geom]:
    (x, y, z), half = np.array(thing.extent) / 2, wall / 2
    if thing.round:
        yield _cylinder(x, half, half - z)
        for yaw in np.arange(STAVES) * 2 * np.pi / STAVES:
            centre = (x - half) * np.cos(yaw), (x - half) * np.sin(yaw), half
            yield _box((half, x * np.tan(np.pi / STAVES), z - half), centre, yaw)
    else:
        yield _box((x, y, half), (0, 0, half - z))
        for side in (-1, 1):
            yield _box((half, y, z - half), (side * (x - half), 0, half))
            yield _box((x - wall, half, z - half), (0, side * (y - half), half))


def _geoms(spec: Any, thing: SceneObject) -> Iterator[Geom]:
    step = thing.resolution or 0.0
    if thing.wall:
        yield from _container(thing, thing.wall)
    elif thing.size:
        yield _box(np.array(thing.size) / 2)
    elif thing.radius and thing.height:
        yield _cylinder(thing.radius, thing.height / 2)
    elif thing.radius:
        yield coal_geom(spec, coal.Sphere(thing.radius))
    elif thing.mesh:
        try:
            shape = coal.MeshLoader().load(str(resolve(thing.mesh)))
        except (ValueError, RuntimeError) as error:
            raise InputError(f"{thing.id}: mesh: {thing.mesh} cannot be read: {error}") from None
        yield coal_geom(spec, shape, thing.scale or 1.0)
    elif thing.heights:
        heights = np.array(thing.heights)
        for index in np.argwhere(heights):
            y, x = (index + 0.5 - np.array(heights.shape) / 2) * step
            half = heights[tuple(index)] / 2
            yield _box((step / 2, step / 2, half), (x, y, half))
    elif thing.points:
        for cell in np.unique(np.floor(np.array(thing.points) / step), axis=0):
            yield _box(np.full(3, step / 2), (cell + 0.5) * step)


def add_object(spec: Any, thing: SceneObject) -> None:
    """Add a body named `object <id>`. A movable one is free, and rests on whatever is under it."""
    body = spec.worldbody.add_body(name=f"object {thing.id}", **placed(thing.pose))
    geoms = list(_geoms(spec, thing))
    if len(geoms) > MAX_PIECES:
        raise InputError(f"{thing.id}: more cells than the simulator's limit of {MAX_PIECES}")
    density = DENSITY
    if thing.movable:
        body.add_freejoint()
        if (mass := thing.attributes.get("mass")) is not None:
            if isinstance(mass, str | bool) or mass <= 0:
                raise InputError(f"{thing.id}: attributes.mass: give kilograms above 0")
            density = mass / sum(map(_volume, geoms))
    color = paint(thing)
    rolls = {"condim": 6, "friction": ROLLING} if thing.movable and thing.round else {}
    for geom in geoms:
        body.add_geom(**geom, **rolls, rgba=color, density=density, group=int(thing.movable))


def _volume(geom: Geom) -> float:
    a, b, c = geom["size"]
    return float(8 * a * b * c if geom["type"] == Kind.mjGEOM_BOX else 2 * np.pi * a * a * b)
