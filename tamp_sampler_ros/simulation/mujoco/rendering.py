"""Images without GL: the objects' geoms and the robots are rasterised, from any pose."""

from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import NEAREST, Labels, Lens, draw
from tamp_sampler_ros.geometry.triangles import Triangles, join, prism
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.simulation.appearance import SKY, brightness
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.figure import Figure
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup

NONE, ROBOT = -1, -2
ROUND_SIDES = 128  # of a circle, which they keep within 0.03% of its radius
CLIP = 1.001 * NEAREST  # metres; triangles are cut off there, so that the rasteriser keeps them


@dataclass(frozen=True)
class Rendering:
    """For each pixel the depth (infinite if none), the geom (or NONE, ROBOT) and its colour."""

    depth: NDArray[np.float32]
    geom: NDArray[np.int32]
    color: NDArray[np.uint8]


def _lathed(radii: Array, heights: Array) -> Triangles:
    """The surface of revolution about z through rings, from below, with faces outward."""
    turn = np.linspace(0, 2 * np.pi, ROUND_SIDES, endpoint=False)
    x, y = np.outer(radii, np.cos(turn)), np.outer(radii, np.sin(turn))
    grid = np.arange(x.size).reshape(x.shape)
    a, b = grid[:-1].ravel(), np.roll(grid, -1, axis=1)[:-1].ravel()
    faces = np.r_[np.c_[a, b, b + ROUND_SIDES], np.c_[a, b + ROUND_SIDES, a + ROUND_SIDES]]
    return np.c_[x.ravel(), y.ravel(), heights.repeat(ROUND_SIDES)], faces


def _surface(model: Any, geom: int) -> Triangles:
    """Of a geom, in its own frame."""
    kind, size = model.geom_type[geom], model.geom_size[geom]
    if kind == mujoco.mjtGeom.mjGEOM_BOX:
        return prism(False, 2 * size)
    if kind == mujoco.mjtGeom.mjGEOM_CYLINDER:
        return _lathed(size[0] * np.array([0, 1, 1, 0]), size[1] * np.array([-1, -1, 1, 1]))
    if kind == mujoco.mjtGeom.mjGEOM_SPHERE:
        rise = np.linspace(-np.pi / 2, np.pi / 2, ROUND_SIDES // 2 + 1)
        return _lathed(size[0] * np.cos(rise), size[0] * np.sin(rise))
    mesh = model.geom_dataid[geom]
    vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
    return vertices, model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]


@kernel
def _placed(vertices: Array, owners: NDArray, poses: Array) -> Array:
    moved = np.empty_like(vertices)
    for i in range(len(vertices)):
        pose, x, y, z = poses[owners[i]], vertices[i, 0], vertices[i, 1], vertices[i, 2]
        for axis in range(3):
            moved[i, axis] = pose[axis, 0] * x + pose[axis, 1] * y + pose[axis, 2] * z
            moved[i, axis] += pose[axis, 3]
    return moved


@small
def _outside(point: Array, lens: Lens) -> int:
    """A bit for each plane of the view's frustum that the point is beyond."""
    z = point[2]
    u, v = lens.fx * point[0] + lens.cx * z, lens.fy * point[1] + lens.cy * z
    return (
        (z < CLIP)
        + 2 * (u < 0)
        + 4 * (u > lens.width * z)
        + 8 * (v < 0)
        + 16 * (v > lens.height * z)
    )


@kernel
def _in_view(
    vertices: Array, faces: NDArray, closed: NDArray, lens: Lens
) -> tuple[Array, NDArray, NDArray, Array]:
    """Frustum and back-face culling, and clipping at the near plane.

    Returns vertices, faces, the given face that each is of, and its unit normal towards the eye.
    """
    codes = np.empty(len(vertices), np.int64)
    for i in range(len(vertices)):
        codes[i] = _outside(vertices[i], lens)
    cut = 0
    for face in faces:
        near = (codes[face[0]] & 1) + (codes[face[1]] & 1) + (codes[face[2]] & 1)
        cut += 0 < near < 3
    points, used = np.empty((len(vertices) + 2 * cut, 3)), len(vertices)
    points[:used] = vertices
    most, count = len(faces) + cut, 0
    kept, source = np.empty((most, 3), np.int64), np.empty(most, np.int64)
    normals, corners = np.empty((most, 3)), np.empty(4, np.int64)
    for number, face in enumerate(faces):
        if codes[face[0]] & codes[face[1]] & codes[face[2]]:
            continue
        a, b, c = vertices[face[0]], vertices[face[1]], vertices[face[2]]
        x = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
        y = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])
        z = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        away = x * a[0] + y * a[1] + z * a[2]
        if away == 0 or (away > 0 and closed[number]):
            continue
        scale, sides = -np.sign(away) / np.sqrt(x * x + y * y + z * z), 0
        for k in range(3):
            start, end = face[k], face[(k + 1) % 3]
            if not codes[start] & 1:
                corners[sides], sides = start, sides + 1
            if (codes[start] ^ codes[end]) & 1:
                share = (CLIP - vertices[start, 2]) / (vertices[end, 2] - vertices[start, 2])
                points[used] = vertices[start] + share * (vertices[end] - vertices[start])
                corners[sides], sides, used = used, sides + 1, used + 1
        for k in range(2, sides):
            kept[count, 0], kept[count, 1], kept[count, 2] = corners[0], corners[k - 1], corners[k]
            normals[count, 0], normals[count, 1], normals[count, 2] = (
                x * scale,
                y * scale,
                z * scale,
            )
            source[count], count = number, count + 1
    return points[:used], kept[:count], source[:count], normals[:count]


@kernel
def _painted(face: Labels, geoms: NDArray, colors: NDArray) -> tuple[Labels, NDArray]:
    """The last of `geoms` and `colors` is for pixels with no face."""
    geom, color = np.empty_like(face), np.empty((*face.shape, 3), np.uint8)
    for v in range(face.shape[0]):
        for u in range(face.shape[1]):
            own = face[v, u]
            geom[v, u] = geoms[own]
            for channel in range(3):
                color[v, u, channel] = colors[own, channel]
    return geom, color


class Renderer:
    """Draws one model. Only the outside of a primitive or of a camera's housing is seen."""

    def __init__(self, model: Any, data: Any, figure: Figure) -> None:
        self._model, self._data, self._meshes = model, data, figure.meshes
        self._geoms = np.flatnonzero(np.isin(model.geom_group, (GeomGroup.FIXED, GeomGroup.LOOSE)))
        parts, housings = figure.meshes.parts, {c.body for c in figure.meshes.cell.cameras.values()}
        pieces = [_surface(model, geom) for geom in self._geoms.tolist()] + [
            part.mesh for part in parts
        ]
        self._vertices, self._faces, source = join(pieces)
        self._owners = np.repeat(np.arange(len(pieces)), [len(points) for points, _ in pieces])
        closed = [part.primitive is not None or part.link in housings for part in parts]
        primitive = model.geom_type[self._geoms] != mujoco.mjtGeom.mjGEOM_MESH
        self._closed = np.r_[primitive, closed].astype(bool)[source]
        self._face_geoms = np.r_[self._geoms, [ROBOT] * len(parts)].astype(np.int32)[source]
        paints = 255 * model.geom_rgba[self._face_geoms[self._face_geoms >= 0], :3]
        self._colors = np.vstack((paints, figure.colors)).astype(np.float32)

    def _poses(self, q: Array) -> Array:
        poses = np.tile(np.eye(4), (len(self._geoms), 1, 1))
        poses[:, :3, :3] = self._data.geom_xmat[self._geoms].reshape(-1, 3, 3)
        poses[:, :3, 3] = self._data.geom_xpos[self._geoms]
        return np.concatenate([poses, self._meshes.poses(q)])

    def view(self, camera: Camera, q: Array) -> Rendering:
        """The objects as the data's geom poses have them, and the robots at `q`."""
        pose, lens = camera.world_T_camera, camera.lens
        seen = _placed(self._vertices, self._owners, invert(pose) @ self._poses(q))
        vertices, faces, source, normals = _in_view(seen, self._faces, self._closed, lens)
        depth, _, face = draw(vertices, faces, lens, True)
        shade = brightness(normals @ pose[:3, :3].T).astype(np.float32)
        colors = (self._colors.take(source, axis=0) * shade[:, None]).astype(np.uint8)
        geoms = np.append(self._face_geoms[source], np.int32(NONE))
        return Rendering(
            depth, *_painted(face, geoms, np.vstack((colors, np.array(SKY, np.uint8))))
        )
