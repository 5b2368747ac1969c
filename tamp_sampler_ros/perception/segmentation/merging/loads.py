"""What lies on a mat, a board or a carton, and was joined to it as though it were its handle."""

import cv2
import numpy as np

from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.merging.patches import Patches

LEAST_TOP = 0.012  # square metres of a level face that may carry things
LEVEL = 0.97  # the upward part of its normal
RISE = 0.003  # metres over it, of the middle of what is no print on it
CONTRAST = 90  # between their colours, summed over the channels
MOST_SPAN = 0.6  # the share of its image's box that a load's takes; a rim takes it all


def loads(
    view: View, color: Colors, facets: Facets, patches: Patches, region: Indices, sizes: Array
) -> list[Indices]:
    """For each large level face, the patches of its region that rise from it in another colour."""
    found = []
    for top in np.flatnonzero((facets.area > LEAST_TOP) & (facets.normal[:, 2] > LEVEL)).tolist():
        main = int((sizes * (patches.facet == top)).argmax())
        others = (region == region[main]) & (patches.facet != top) & (sizes > 0)
        if not top or region[main] < 0 or not others.any():
            continue
        labels, images = patches.labels[::2, ::2], (view.points[2], *color.transpose(2, 0, 1))
        counts = np.bincount(labels.ravel(), minlength=len(region)).clip(1)
        sums = [np.bincount(labels.ravel(), i[::2, ::2].ravel(), len(region)) for i in images]
        heights, *channels = sums / counts - np.array(sums)[:, main, None] / counts[main]
        load = others & (heights > RISE) & (np.abs(channels).sum(axis=0) > CONTRAST)
        boxes = (cv2.boundingRect(m.view(np.uint8)) for m in (load[labels], labels == main))
        own, face = (width * height for _, _, width, height in boxes)
        if 0 < own < MOST_SPAN * face:
            found.append(np.flatnonzero(load))
    return found
