"""A mesh object as perception would list it, without a camera."""

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject


def as_surface(thing, yaw=0.0, resolution=0.004, **changes):
    """On a grid that is turned by `yaw` in the world."""
    grid = from_xyz_rpy(rpy=(0, 0, yaw))
    points = transform(invert(grid) @ thing.pose, shape_of(thing).samples.points.T.astype(float))
    low, high = points.min(axis=0), points.max(axis=0)
    columns, rows = ((points - low)[:, :2] // resolution).astype(int).T
    tops = np.zeros((rows.max() + 1, columns.max() + 1))
    bottoms = tops + np.inf
    np.maximum.at(tops, (rows, columns), points[:, 2] - low[2])
    np.minimum.at(bottoms, (rows, columns), points[:, 2] - low[2])
    centre = low + np.r_[np.multiply(tops.shape[::-1], resolution), high[2] - low[2]] / 2
    surface = SceneObject(
        id=thing.id,
        shape="surface",
        xyz=(0, 0, 0),
        heights=tops.round(4).tolist(),
        undersides=np.minimum(bottoms, tops).round(4).tolist(),
        resolution=resolution,
        attributes=thing.attributes,
    )
    return surface.moved(grid @ from_xyz_rpy(centre), **changes)
