"""Pairs of measured points and points on the robots' meshes, and the motion that joins them."""

from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.perception.camera.view import back_project
from tamp_sampler_ros.perception.segmentation.regions import thin
from tamp_sampler_ros.perception.self_filter.robot_body import BLUR, Drawing, RobotBody

EDGE = 0.02  # metres; a camera rounds a larger step in depth


class Matches(NamedTuple):
    """Points of the meshes in the camera's frame, with their normals and pieces.

    `excess` is the measured depth less the drawn one, and `slant` the change of a point's
    distance along its normal for each metre of depth.
    """

    points: Array
    normals: Array
    piece: Indices
    excess: Array
    slant: Array

    def only(self, chosen: Flags) -> "Matches":
        return Matches._make(column[chosen] for column in self)


def match(body: RobotBody, drawing: Drawing, depth: Image, lens: Lens, most: int) -> Matches:
    """Compare the depths at up to `most` pixels inside the meshes, where those face the camera."""
    pixels = thin(np.flatnonzero(drawing.face >= 0), most)
    around = pixels + BLUR * np.array([[1], [-1], [lens.width], [-lens.width]])
    near = drawing.near.ravel()
    clear = abs(near.take(around, mode="clip") - near[pixels]).max(0) < EDGE
    pixels = pixels[clear & (depth.ravel()[pixels] > 0)]
    face, drawn = drawing.face.ravel()[pixels], drawing.near.ravel()[pixels].astype(float)
    a, b, c = drawing.vertices[body.faces[face].T]
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    points = back_project(pixels // lens.width, pixels % lens.width, drawn, lens)
    slant = (normals * points).sum(1) / drawn
    found = Matches(points, normals, body.piece[face], depth.ravel()[pixels] - drawn, slant)
    return found.only((abs(slant) > 0.3) & body.exact[found.piece])


def jacobian(points: Array, normals: Array) -> Array:
    """How far a small motion (translation, rotation vector) moves each point along its normal."""
    return np.hstack((normals, np.cross(points, normals)))


def motion_of(change: Array) -> Array:
    """The transform for a translation and a rotation vector."""
    motion = from_xyz_rpy(change[:3])
    motion[:3, :3] = cv2.Rodrigues(change[3:])[0]
    return motion
