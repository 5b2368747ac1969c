"""Cover a mesh with convex pieces, and leave its inside free if a robot may stand there."""

import numpy as np

from tamp_sampler_ros.geometry.decomposition import cover
from tamp_sampler_ros.geometry.pieces import ConvexPieces, concatenate, hull_piece
from tamp_sampler_ros.geometry.triangles import Triangles

ROOMY = 0.8  # metres across a mesh that may enclose a robot


def _is_closed(mesh: Triangles) -> bool:
    """Whether each edge has a face on either side."""
    faces = np.unique(mesh[0], axis=0, return_inverse=True)[1].ravel()[mesh[1]]
    tails, heads, count = faces.ravel(), np.roll(faces, 1, axis=1).ravel(), len(mesh[0])
    return np.array_equal(np.sort(tails * count + heads), np.sort(heads * count + tails))


def mesh_pieces(mesh: Triangles, most: int) -> ConvexPieces:
    """Up to `most` hulls. Sheets that make a fence or a cabin look convex from outside, so a mesh
    that is roomy each way, or open and roomy two ways, is covered from both sides."""
    vertices, faces = mesh
    thinnest, middle, _ = np.sort(np.ptp(vertices, axis=0))
    if thinnest > ROOMY or (middle > ROOMY and not _is_closed(mesh)):
        faces = np.r_[faces, faces[:, ::-1]]
    return concatenate([hull_piece(hull) for hull in cover(vertices, faces, most)])
