"""From the pixels above the table to one segment for each object."""

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import Colors, View, project, tolerance
from tamp_sampler_ros.perception.segmentation import containers
from tamp_sampler_ros.perception.segmentation.coplanar_split import split_coplanar
from tamp_sampler_ros.perception.segmentation.facets import SAMPLES, Facets, find_facets
from tamp_sampler_ros.perception.segmentation.foreground import (
    ABOVE,
    Unlike,
    Zones,
    painted_share,
    ripple,
)
from tamp_sampler_ros.perception.segmentation.merging.agglomeration import agglomerate
from tamp_sampler_ros.perception.segmentation.merging.evidence import (
    PIXELS,
    TRAITS,
    PatchEvidence,
    gather,
    is_ghost,
)
from tamp_sampler_ros.perception.segmentation.merging.network import (
    OBJECT,
    VESSEL,
    answer,
    shipped_weights,
)
from tamp_sampler_ros.perception.segmentation.merging.paint_cuts import (
    is_upright_block,
    mend_edges,
    split_by_paint,
)
from tamp_sampler_ros.perception.segmentation.merging.patches import Patches, find_patches
from tamp_sampler_ros.perception.segmentation.regions import (
    Pixels,
    Segment,
    pixels_by_label,
    quantile,
    reliable,
    thin,
)
from tamp_sampler_ros.perception.segmentation.rims import find_rims

LEAST_PIXELS = 50
MARGIN = 40  # pixels round the objects that are looked at too
LOWEST = 0.002  # metres; lower pixels of an object say nothing of its shape
SHALLOW = 0.04  # metres; a higher rim is a vessel's, whatever the colour of its floor
CLEAR = 1.3  # ripples by which the top of an object rises above the table; twice that in its colour
SPECK_HEIGHT, SPECK_PAINT = 2.3, 0.25  # ripples; the share of its pixels in another colour
SMALLEST = 1.5e-4  # square metres of an object, in the image
RIM_SHARE = 0.6  # of a rim's pixels, that make an object the container which it belongs to
BIN_SHARE = 0.02  # of the image, from which what is no object may be a bin, if it has a rim
DENTED = 0.12  # the share of a convex body that may stick out in front of its own facets
NO_OBJECT = -1.0  # log odds of being an object, under which a region is left as an obstacle
NO_VESSEL = -3.0  # log odds of being a vessel, under which no rim is looked for


def oversegment(
    view: View, color: Colors, zone: Zones, unlike: Unlike, level: float, facets: Facets
) -> tuple[Facets, Patches, PatchEvidence]:
    """The facets cut into patches, with all that is known for joining those."""
    facets = split_coplanar(view, color, facets)
    patches = find_patches(view, color, zone, level, facets)
    return facets, patches, gather(view, color, zone, unlike, level, facets, patches)


def _is_speck(sums: Array) -> Flags:
    """Which patches have the table's colour and hardly count as above it, as on a low mat."""
    painted, dark, height = sums[:, TRAITS + 3 : TRAITS + 6].T
    size = sums[:, PIXELS]
    return (painted + dark < SPECK_PAINT * size) & (5 * height < SPECK_HEIGHT * size)


def _stands_out(view: View, unlike: Unlike, pixels: Pixels, level: float) -> bool:
    """Whether noise could not have made this much, this high."""
    if len(pixels) < LEAST_PIXELS:
        return False
    depth = float(view.depth.ravel()[pixels[len(pixels) // 2]])
    top = quantile(view.points[2].ravel()[thin(pixels, 100)], 0.9)
    area = len(pixels) * (depth / view.lens.fx) ** 2
    clear = CLEAR if painted_share(view, unlike, pixels) > 0.3 else 2 * CLEAR
    return area > SMALLEST and top - level > clear * ripple(view, depth, level)


@kernel
def _is_convex(view: View, facets: Facets, rows: Indices) -> bool:
    """The plane of a narrow facet is less sure of its tilt, and so is given more play."""
    dented = total = 0.0
    for i in rows:
        centre, normal = facets.centre[i], facets.normal[i]
        limit = tolerance(view, project(view, centre[0], centre[1], centre[2])[2])
        slope = 0.03 + 0.6 * limit / (facets.width[i] + 1e-3)
        total += facets.area[i]
        for j in rows:
            for k in range(0, SAMPLES, 3):
                ahead = square = 0.0
                for axis in range(3):
                    part = facets.samples[j, k, axis] - centre[axis]
                    ahead, square = ahead + part * normal[axis], square + part * part
                if ahead > limit + slope * np.sqrt(square):
                    dented += facets.area[i] * facets.area[j] * 3 / SAMPLES
    return dented <= DENTED * total**2


def _floors(
    view: View,
    zone: Zones,
    unlike: Unlike,
    labels: Labels,
    vessels: dict[int, Pixels],
    level: float,
) -> dict[int, Pixels]:
    """For those of these labels that have a closed rim, the unlabelled pixels within it."""
    only, floors = np.zeros_like(zone), dict[int, Pixels]()
    for pixels in vessels.values():
        only.ravel()[pixels] = zone.ravel()[pixels]
    for rim in find_rims(view, only, level) if vessels else ():
        shares = np.bincount(labels.ravel()[rim.pixels]) / len(rim.pixels)
        if shares[owner := int(shares.argmax())] > RIM_SHARE and owner not in floors:
            floor = containers.spare_pixels(view, zone, labels, rim)
            shallow = rim.top < level + SHALLOW
            if not (shallow and containers.is_bare(view, zone, unlike, floor, vessels[owner])):
                floors[owner] = floor
    return floors


def _segment_window(
    view: View, color: Colors, zone: Zones, unlike: Unlike, level: float, least_bin: float
) -> tuple[list[Segment], Facets]:
    """From `least_bin` pixels on, what is no object is looked at for a rim."""
    facets = find_facets(view, zone, level)
    if len(facets.area) == 1:
        return [], facets
    facets, patches, evidence = oversegment(view, color, zone, unlike, level, facets)
    region, odds = agglomerate(evidence, lambda asked, _: answer(shipped_weights(), asked))
    region[is_ghost(evidence.graph.sums) | _is_speck(evidence.graph.sums)] = -1
    shared = np.zeros((len(odds) + 1, len(facets.area)))  # pixels of each label on each facet
    np.add.at(shared, (region + 1, patches.facet), evidence.graph.sums[:, PIXELS])
    owned = (shared > 0.5 * shared.sum(0)) | (shared > 0.1 * shared.sum(1, keepdims=True))
    owned[:, 0] = False
    raised_pixels, objects = shared[:, 1:].sum(1), np.r_[False, odds[:, OBJECT] > NO_OBJECT]
    wanted = raised_pixels >= np.where(objects, LEAST_PIXELS, least_bin)
    wanted[0] = False
    labels = ((region + 1) * wanted[region + 1]).astype(np.int32).take(patches.labels)
    mend_edges(view, color, facets, labels)
    members, numbers = pixels_by_label(labels, len(wanted)), np.flatnonzero(wanted).tolist()
    vessels = {n: members[n] for n in numbers if odds[n - 1, VESSEL] > NO_VESSEL or not objects[n]}
    floors, segments = _floors(view, zone, unlike, labels, vessels, level), []
    for number in numbers:
        pixels, rows, hollow = members[number], np.flatnonzero(owned[number]), number in floors
        if not (hollow or objects[number]):
            continue
        convex = not hollow and _is_convex(view, facets, rows)
        pieces = [np.concatenate((pixels, floors[number])) if hollow else pixels]
        if convex and len(pixels) >= LEAST_PIXELS and is_upright_block(facets, rows):
            pieces = split_by_paint(view, color, pixels)
        for piece in pieces:
            own, raised = rows, piece
            if len(pieces) > 1:
                counts = np.bincount(facets.labels.ravel()[piece], minlength=len(facets.area))
                own = rows[counts[rows] > 0.1 * len(piece)]
            if shared[number, 0] and not hollow:
                raised = piece[facets.labels.ravel()[piece] > 0]
            if _stands_out(view, unlike, body := reliable(view, raised, level + LOWEST), level):
                segments.append(Segment(piece, body, own, hollow, convex))
    return segments, facets


def segment(
    view: View, color: Colors, zone: Zones, unlike: Unlike, level: float
) -> tuple[list[Segment], Facets]:
    """The segments over a support at the height `level`, and the facets that they name.

    Only the window round what stands above it is looked at, and `Facets.labels` shows that window.
    """
    x, y, width, height = cv2.boundingRect((zone == ABOVE).view(np.uint8))
    top, left = max(y - MARGIN, 0) // 2 * 2, max(x - MARGIN, 0) // 2 * 2
    window = np.s_[top : y + height + MARGIN, left : x + width + MARGIN]
    depth, lens = np.ascontiguousarray(view.depth[window]), view.lens
    rows, columns = depth.shape
    part = view._replace(
        depth=depth,
        points=np.ascontiguousarray(view.points[:, *window]),
        lens=lens._replace(width=columns, height=rows, cx=lens.cx - left, cy=lens.cy - top),
    )
    halved = unlike[top // 2 : (top + rows + 1) // 2, left // 2 : (left + columns + 1) // 2]
    color, own, unlike = (np.ascontiguousarray(i) for i in (color[window], zone[window], halved))
    segments, facets = _segment_window(part, color, own, unlike, level, BIN_SHARE * zone.size)

    def in_image(pixels: Pixels) -> Pixels:
        return pixels + pixels // columns * (lens.width - columns) + top * lens.width + left

    return [s._replace(pixels=in_image(s.pixels), body=in_image(s.body)) for s in segments], facets
