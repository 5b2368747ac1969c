"""The floor of an open container, which may be as low as the table."""

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.model.pose import invert, transform
from tamp_sampler_ros.perception.camera.view import BORDER, View
from tamp_sampler_ros.perception.segmentation.foreground import (
    ABOVE,
    FLAT,
    Unlike,
    Zones,
    painted_share,
)
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of
from tamp_sampler_ros.perception.segmentation.rims import PLAY, Rim, depth_inside


def spare_pixels(view: View, zone: Zones, facets: Labels, rim: Rim) -> Pixels:
    """Pixels in the opening that are in no facet: a floor as low as the table, and thin edges."""
    lens, ring = view.lens, np.c_[rim.outline, np.full(len(rim.outline), rim.top)]
    corners = transform(invert(view.world_T_camera), ring)
    outline = corners[:, :2] / corners[:, 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
    corner = np.clip(outline.min(0), BORDER, None).astype(int)
    end = np.clip(outline.max(0) + 2, 0, (lens.width - BORDER, lens.height - BORDER)).astype(int)
    if (end <= corner).any():
        return np.empty(0, np.int32)
    box = np.s_[corner[1] : end[1], corner[0] : end[0]]
    mask = np.zeros(zone[box].shape, np.uint8)
    cv2.fillConvexPoly(mask, np.rint(outline - corner).astype(np.int32), 1)
    spare = mask.view(bool) & (facets[box] == 0) & ((zone[box] == FLAT) | (zone[box] == ABOVE))
    rows, columns = np.nonzero(spare)
    pixels = ((rows + corner[1]) * lens.width + columns + corner[0]).astype(np.int32)
    return pixels[depth_inside(rim.outline, points_of(view, pixels)) > -PLAY / 2]


def is_bare(view: View, zone: Zones, unlike: Unlike, floor: Pixels, walls: Pixels) -> bool:
    """Whether the table itself shows between the walls, as it does between objects in a ring."""
    flat = floor[zone.ravel()[floor] == FLAT]
    if 10 * len(flat) <= len(walls):
        return False
    return painted_share(view, unlike, flat) < 0.3 and painted_share(view, unlike, walls) > 0.7
