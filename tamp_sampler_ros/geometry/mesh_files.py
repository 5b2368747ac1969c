"""Read the triangles of a mesh file, all of them or none."""

import io
from codecs import BOM_UTF8
from itertools import pairwise
from pathlib import Path

import coal
import numpy as np

from tamp_sampler_ros.geometry.triangles import Triangles, triangles
from tamp_sampler_ros.model.errors import InputError


def _obj(content: bytes) -> Triangles:
    """trimesh counts negative indices from the file's end, and Coal loses later materials."""
    vertices, faces = [], list[tuple[int, int, int]]()
    for line in content.replace(b"\\\r\n", b" ").replace(b"\\\n", b" ").splitlines():
        key, *words = line.partition(b"#")[0].split() or (b"",)
        if key == b"v":
            vertices.append((float(words[0]), float(words[1]), float(words[2])))
        elif key == b"f":
            given = (int(word.partition(b"/")[0]) for word in words)
            first, *others = (n - 1 if n >= 0 else len(vertices) + n for n in given)
            faces += ((first, a, b) for a, b in pairwise(others))
    return np.reshape(vertices, (-1, 3)), np.array(faces, np.int64).reshape(-1, 3)


def _stl_or_ply(content: bytes, kind: str) -> Triangles:
    import trimesh  # slow to import, so only where there are meshes

    if kind == "ply":  # its comments may be in any encoding
        header, end, body = content.partition(b"end_header")
        content = header.decode("ascii", "ignore").encode() + end + body
    mesh = trimesh.load_mesh(io.BytesIO(content), kind, process=False, skip_materials=True)
    if kind == "stl" and np.isfinite(mesh.vertices).all():
        mesh.merge_vertices()
    return np.array(mesh.vertices), np.array(mesh.faces)


def lost_a_material(vertices: np.ndarray, faces: np.ndarray) -> bool:
    """Coal gives the faces of a node's later materials the vertices of its first.

    That leaves at least a triangle's vertices unused.
    """
    return len(vertices) - len(np.unique(faces)) >= 3


def read_mesh(path: Path) -> Triangles:
    """The triangles of an STL, OBJ, PLY or COLLADA file. Raises InputError."""
    kind, unreadable = path.suffix.lower()[1:], "not a triangle mesh in STL, OBJ, PLY or DAE form"
    by_coal = kind not in ("obj", "stl", "ply")  # as the robots' links are
    try:
        if by_coal:
            vertices, faces = triangles(coal.MeshLoader().load(str(path)))
        else:
            content = path.read_bytes().removeprefix(BOM_UTF8)
            vertices, faces = _obj(content) if kind == "obj" else _stl_or_ply(content, kind)
    except Exception:  # these readers let the errors of their parsing through
        raise InputError(f"{path}: {unreadable}") from None
    if not len(faces) or not 0 <= faces.min() <= faces.max() < len(vertices):
        raise InputError(f"{path}: {unreadable}")
    if not np.isfinite(vertices).all():
        raise InputError(f"{path}: a vertex is not a finite number")
    if by_coal and lost_a_material(vertices, faces):
        raise InputError(
            f"{path}: a part with several materials cannot be read whole; save it as STL"
        )
    return vertices, faces
