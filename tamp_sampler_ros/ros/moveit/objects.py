"""Scene objects to and from MoveIt's collision objects."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from geometry_msgs.msg import Point
from moveit_msgs.msg import CollisionObject
from scipy.spatial.transform import Rotation
from shape_msgs.msg import Mesh, MeshTriangle, SolidPrimitive

from tamp_sampler_ros.geometry.decomposition import convex_hull
from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, SPHERE
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.mesh import Mesh as MeshShape
from tamp_sampler_ros.geometry.triangles import Triangles, join
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.paths import cache_path
from tamp_sampler_ros.ros.convert_geometry import floats, pose_from_msg, pose_to_msg, posed
from tamp_sampler_ros.simulation.mesh_files import write_mesh

OURS = "tamp:"  # before the ids of our objects in MoveIt's scene
THEIRS = "moveit:"  # before the ids of the user's collision objects in ours
THINNEST = 0.0005  # metres; the least half size of a shrunken shape
SLAB = (40.0, 40.0, 0.002)  # what stands for an endless plane


def _primitive(kind: int, half: Array) -> SolidPrimitive:
    if kind == BOX:
        return SolidPrimitive(type=SolidPrimitive.BOX, dimensions=floats(2 * half))
    if kind == CYLINDER:
        return SolidPrimitive(
            type=SolidPrimitive.CYLINDER, dimensions=floats((2 * half[2], half[0]))
        )
    return SolidPrimitive(type=SolidPrimitive.SPHERE, dimensions=floats(half[:1]))


def _mesh(vertices: Array, faces: np.ndarray) -> Mesh:
    return Mesh(
        vertices=[Point(x=x, y=y, z=z) for x, y, z in vertices.tolist()],
        triangles=[MeshTriangle(vertex_indices=face) for face in faces.tolist()],
    )


def _triangles(shape: Shape) -> Triangles | None:
    """A mesh itself, or the hulls of a surface, which have far fewer triangles than its columns.

    None for a shape that is made of primitives.
    """
    if isinstance(shape, MeshShape):
        return shape.mesh
    if np.isin(shape.pieces.pieces["kind"], (BOX, CYLINDER, SPHERE)).all():
        return None
    hulls = map(convex_hull, shape.convex_hulls())
    vertices, faces, _ = join([(hull.points, hull.simplices) for hull in hulls])
    used, faces = np.unique(faces, return_inverse=True)
    return vertices[used], faces.reshape(-1, 3)


def to_collision_object(
    thing: SceneObject, frame: str, pose: Array, grow: float
) -> CollisionObject:
    """At `pose` in `frame`, and larger by `grow` a side, which may be negative.

    Triangles keep their size unless they are held. Then they are scaled, to change their bounds so.
    """
    message, shape = CollisionObject(id=OURS + thing.id, pose=pose_to_msg(pose)), shape_of(thing)
    message.header.frame_id = frame
    if mesh := _triangles(shape):
        half = np.divide(shape.extent, 2).clip(min=THINNEST)
        scale = np.maximum(half + grow, THINNEST) / half if thing.held_by else 1.0
        message.meshes = [_mesh((mesh[0] - shape.centre) * scale + shape.centre, mesh[1])]
        message.mesh_poses = [pose_to_msg(np.eye(4))]
        return message
    pieces = shape.pieces.pieces
    halves = np.maximum(pieces["half"] + grow, THINNEST)
    message.primitives = [_primitive(*piece) for piece in zip(pieces["kind"], halves, strict=True)]
    message.primitive_poses = [pose_to_msg(offset) for offset in pieces["offset"]]
    return message


def _solid_fields(solid: SolidPrimitive) -> dict[str, Any]:
    """A cone becomes the cylinder around it."""
    sizes = list(solid.dimensions)
    if solid.type == SolidPrimitive.BOX:
        return {"shape": "box", "size": sizes}
    if solid.type == SolidPrimitive.SPHERE:
        return {"shape": "sphere", "radius": sizes[0]}
    if solid.type in (SolidPrimitive.CYLINDER, SolidPrimitive.CONE):
        upright = solid.type == SolidPrimitive.CYLINDER
        return {"shape": "cylinder", "height": sizes[0], "radius": sizes[1], "support": upright}
    raise InputError(f"a primitive of type {solid.type} is not supported")


def _mesh_file(mesh: Mesh) -> str:
    """Scene objects name their meshes, so each is kept in the cache under its content's hash."""
    vertices = np.array([(p.x, p.y, p.z) for p in mesh.vertices]).reshape(-1, 3)
    faces = np.array([face.vertex_indices for face in mesh.triangles], np.int64).reshape(-1, 3)
    return str(write_mesh((vertices, faces), cache_path("meshes")))


def _shapes(message: CollisionObject) -> Iterator[tuple[dict[str, Any], Array]]:
    for solid, pose in zip(message.primitives, message.primitive_poses, strict=True):
        yield _solid_fields(solid), pose_from_msg(pose)
    for mesh, pose in zip(message.meshes, message.mesh_poses, strict=True):
        yield {"shape": "mesh", "mesh": _mesh_file(mesh)}, pose_from_msg(pose)
    for plane, pose in zip(message.planes, message.plane_poses, strict=True):
        *normal, distance = plane.coef / np.linalg.norm(plane.coef[:3])
        slab = from_xyz_rpy(-(distance + SLAB[2] / 2) * np.array(normal))
        slab[:3, :3] = Rotation.align_vectors([normal], [(0, 0, 1)])[0].as_matrix()
        yield {"shape": "box", "size": SLAB}, pose_from_msg(pose) @ slab


def from_collision_object(message: CollisionObject) -> list[SceneObject]:
    """A fixed object for each of its shapes. The message must be in the world frame."""
    shapes, world_T_object = list(_shapes(message)), pose_from_msg(message.pose)
    return [
        parse(
            SceneObject,
            {"id": THEIRS + message.id + (f":{number}" if len(shapes) > 1 else ""), "fixed": True}
            | fields
            | posed(world_T_object @ pose),
            f"collision object {message.id!r}",
        )
        for number, (fields, pose) in enumerate(shapes)
    ]
