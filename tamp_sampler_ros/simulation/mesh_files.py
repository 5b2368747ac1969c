"""Meshes as files, for programs that take them in no other way."""

from hashlib import sha256
from pathlib import Path

import numpy as np

from tamp_sampler_ros.geometry.mesh_files import STL_FACET, STL_HEADER
from tamp_sampler_ros.geometry.triangles import Triangles
from tamp_sampler_ros.model.files import write_atomically


def write_mesh(mesh: Triangles, folder: Path) -> Path:
    """An STL file that is named after its content, so equal meshes are written and loaded once.

    One that has been damaged is written again.
    """
    vertices, faces = mesh
    corners, facets = vertices[faces], np.zeros(len(faces), STL_FACET)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets["corners"] = corners
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-30)
    content = bytes(STL_HEADER - 4) + len(faces).to_bytes(4, "little") + facets.tobytes()
    file = folder / f"{sha256(content).hexdigest()[:16]}.stl"
    if not file.is_file() or file.read_bytes() != content:
        write_atomically(file, content)
    return file
