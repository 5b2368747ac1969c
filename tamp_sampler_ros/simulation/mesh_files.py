"""Meshes as files, for programs that take them in no other way."""

from hashlib import sha256
from pathlib import Path

from tamp_sampler_ros.geometry.triangles import Triangles
from tamp_sampler_ros.model.files import write_atomically


def write_mesh(mesh: Triangles, folder: Path) -> Path:
    """An STL file that is named after its content, so equal meshes are written and loaded once."""
    vertices, faces = mesh
    file = folder / f"{sha256(vertices[faces].tobytes()).hexdigest()[:16]}.stl"
    if not file.exists():
        from trimesh import Trimesh  # a second to import
        from trimesh.exchange.stl import export_stl

        write_atomically(file, export_stl(Trimesh(vertices, faces, process=False)))
    return file
