"""Read the triangles of a mesh file, all of them or none."""

import io
import re
from codecs import BOM_UTF8
from itertools import pairwise
from pathlib import Path

import coal
import numpy as np

from tamp_sampler_ros.geometry.triangles import Triangles, triangles
from tamp_sampler_ros.model.errors import InputError

WITHOUT_COAL = ("obj", "stl", "ply", "glb", "gltf")
SMALLEST = 0.002  # metres; a mesh that is shorter has been scaled to metres twice
STL_HEADER = 84  # bytes, of which the last four count the facets
STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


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


def _binary_stl(content: bytes) -> Triangles:
    """Most links are these, and are read sooner than trimesh is imported."""
    corners = np.frombuffer(content, STL_FACET, offset=STL_HEADER)["corners"].reshape(-1, 3) + 0
    vertices, faces = np.unique(corners.view("V12"), return_inverse=True)
    return vertices.view("<f4").reshape(-1, 3).astype(float), faces.reshape(-1, 3)


def _by_trimesh(path: Path, content: bytes, kind: str) -> Triangles:
    import trimesh  # slow to import, so only where there are such meshes

    if kind == "ply":  # its comments may be in any encoding
        header, end, body = content.partition(b"end_header")
        content = header.decode("ascii", "ignore").encode() + end + body
    if kind == "stl" and b"endsolid" not in content.lower().rpartition(b"endfacet")[2]:
        raise EOFError
    source = path if kind == "gltf" else io.BytesIO(content)  # its buffers may lie beside it
    mesh = trimesh.load_mesh(source, kind, process=False, skip_materials=True)
    if kind == "stl" and np.isfinite(mesh.vertices).all():
        mesh.merge_vertices()
    return np.array(mesh.vertices), np.array(mesh.faces)


def _by_coal(path: Path, content: bytes, kind: str) -> Triangles:
    """Coal drops the transform of a file's root, and with it the unit of a COLLADA file."""
    (vertices, faces), metres = triangles(coal.MeshLoader().load(str(path))), 1.0
    if kind == "dae":
        asset = re.sub(rb"(?s)<!--.*?-->", b"", content).partition(b"</asset>")[0]
        if unit := re.search(rb"""<unit\s[^>]*?\bmeter\s*=\s*["']([^"']*)""", asset):
            metres = float(unit[1].replace(b",", b"."))
    return vertices * metres, faces


def _kind(path: Path) -> str:
    return path.suffix.lower()[1:]


def read_triangles(path: Path) -> Triangles:
    """A mesh file's triangles, in metres if it names its unit. See `lost_a_material`."""
    kind, unreadable = _kind(path), "not a triangle mesh in STL, OBJ, PLY or DAE form"
    try:
        content = path.read_bytes()
        facets = int.from_bytes(content[STL_HEADER - 4 : STL_HEADER], "little")
        if kind == "stl" and len(content) == STL_HEADER + facets * STL_FACET.itemsize:
            vertices, faces = _binary_stl(content)
        elif kind == "obj":
            vertices, faces = _obj(content.removeprefix(BOM_UTF8))
        else:
            reader = _by_trimesh if kind in WITHOUT_COAL else _by_coal
            vertices, faces = reader(path, content.removeprefix(BOM_UTF8), kind)
    except Exception:  # these readers let the errors of their parsing through
        raise InputError(f"{path}: {unreadable}") from None
    if not len(faces) or not 0 <= faces.min() <= faces.max() < len(vertices):
        raise InputError(f"{path}: {unreadable}")
    if not np.isfinite(vertices).all():
        raise InputError(f"{path}: a vertex is not a finite number")
    return vertices, faces


def lost_a_material(path: Path, vertices: np.ndarray, faces: np.ndarray) -> bool:
    """Coal gives the faces of a node's later materials the vertices of its first.

    That leaves at least a triangle's vertices unused.
    """
    return _kind(path) not in WITHOUT_COAL and len(vertices) - len(np.unique(faces)) >= 3


def read_mesh(path: Path) -> Triangles:
    """All triangles of an STL, OBJ, PLY or COLLADA file. Raises InputError."""
    mesh = read_triangles(path)
    if lost_a_material(path, *mesh):
        raise InputError(
            f"{path}: a part with several materials cannot be read whole; save it as STL"
        )
    return mesh
