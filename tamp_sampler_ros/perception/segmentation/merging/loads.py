"""What lies on a mat, a board or a carton, and was joined to it as though it were its handle."""

import numpy as np

from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.segmentation.merging.evidence import PAINT, PITCH, PIXELS, POINT

LEAST_TOP = 0.008  # square metres, in the image, of a level face that may carry things
LEVEL_SHARE = 0.9  # of all that has its colour, which is at its height
RISE = 0.004  # metres over it, of the middle of what is no print on it
CONTRAST = 0.25  # between their colours, summed over the channels
MOST_SHARE = 0.5  # of the face's area, that a load may have


def loads(sums: Array, region: Indices) -> list[Indices]:
    """For each region that is mostly one level face, the patches on it that are of another colour."""
    means, found = sums / sums[:, PIXELS, None].clip(1), []
    areas, points = sums[:, PIXELS] * means[:, PITCH] ** 2, means[:, POINT : POINT + 3]
    for number in np.flatnonzero(np.bincount(region + 1, areas)[1:] > LEAST_TOP):
        own = np.flatnonzero(region == number)
        area, paint, main = areas[own], means[own, PAINT : PAINT + 3], areas[own].argmax()
        alike = abs(paint - paint[main]).sum(axis=1) < CONTRAST
        rise = points[own, 2] - points[own[main], 2]
        face, load = area @ (alike & (abs(rise) < RISE)), ~alike & (rise > RISE)
        flat = face > max(LEAST_TOP, LEVEL_SHARE * (area @ alike))
        if flat and 0 < area @ load < MOST_SHARE * face:
            found.append(own[load])
    return found
