"""Vectors and rigid frames as tuples, which Numba keeps in registers.

A frame is its x, y and z axes and its origin. In arrays it is a (4, 4) matrix.
"""

from math import atan2, cos, sin, sqrt

from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.pose import Array

Vec = tuple[float, float, float]
Frame = tuple[Vec, Vec, Vec, Vec]
NULL: Vec = (0.0, 0.0, 0.0)
IDENTITY: Frame = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), NULL)


@small
def vec(a: Array) -> Vec:
    return a[0], a[1], a[2]


@small
def scale(a: Vec, s: float) -> Vec:
    return a[0] * s, a[1] * s, a[2] * s


@small
def add(a: Vec, b: Vec, s: float) -> Vec:
    """a + s·b."""
    return a[0] + s * b[0], a[1] + s * b[1], a[2] + s * b[2]


@small
def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@small
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@small
def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@small
def norm(a: Vec) -> float:
    return sqrt(dot(a, a))


@small
def unit(a: Vec) -> Vec:
    """`a` at length 1, or the z axis if it has no direction."""
    length = norm(a)
    return scale(a, 1.0 / length) if length > 1e-12 else (0.0, 0.0, 1.0)


@small
def rotate(frame: Frame, a: Vec) -> Vec:
    return add(add(scale(frame[0], a[0]), frame[1], a[1]), frame[2], a[2])


@small
def unrotate(frame: Frame, a: Vec) -> Vec:
    return dot(frame[0], a), dot(frame[1], a), dot(frame[2], a)


@small
def apply(frame: Frame, point: Vec) -> Vec:
    return add(frame[3], rotate(frame, point), 1.0)


@small
def unapply(frame: Frame, point: Vec) -> Vec:
    return unrotate(frame, sub(point, frame[3]))


@small
def compose(a: Frame, b: Frame) -> Frame:
    """a·b."""
    return rotate(a, b[0]), rotate(a, b[1]), rotate(a, b[2]), apply(a, b[3])


@small
def relative(a: Frame, b: Frame) -> Frame:
    """a⁻¹·b."""
    return unrotate(a, b[0]), unrotate(a, b[1]), unrotate(a, b[2]), unapply(a, b[3])


@small
def column(m: Array, k: int) -> Vec:
    return m[0, k], m[1, k], m[2, k]


@small
def read(m: Array) -> Frame:
    return column(m, 0), column(m, 1), column(m, 2), column(m, 3)


@small
def _set_column(m: Array, k: int, a: Vec, last: float) -> None:
    m[0, k], m[1, k], m[2, k], m[3, k] = a[0], a[1], a[2], last


@small
def write(m: Array, frame: Frame) -> None:
    _set_column(m, 0, frame[0], 0.0)
    _set_column(m, 1, frame[1], 0.0)
    _set_column(m, 2, frame[2], 0.0)
    _set_column(m, 3, frame[3], 1.0)


@inner
def turned(rotation: Vec, origin: Vec) -> Frame:
    """The frame at `origin` with a rotation vector, by Rodrigues' formula."""
    angle = norm(rotation)
    n, c, s = unit(rotation), cos(angle), sin(angle)
    m = scale(n, 1.0 - c)
    return (
        add((c, s * n[2], -s * n[1]), m, n[0]),
        add((-s * n[2], c, s * n[0]), m, n[1]),
        add((s * n[1], -s * n[0], c), m, n[2]),
        origin,
    )


@inner
def rotation_vector(frame: Frame) -> Vec:
    """The axis of the frame's rotation times its angle, which is at most π."""
    x, y, z, _ = frame
    skew = (y[2] - z[1], z[0] - x[2], x[1] - y[0])
    cosine = 0.5 * (x[0] + y[1] + z[2] - 1.0)
    angle = atan2(0.5 * norm(skew), cosine)
    if cosine > -0.99:
        return scale(unit(skew), angle)
    # Near π the skew part vanishes, but each column of R + Rᵀ - 2 cos I lies along the axis.
    if x[0] >= y[1] and x[0] >= z[2]:
        axis = (2.0 * (x[0] - cosine), x[1] + y[0], x[2] + z[0])
    elif y[1] >= z[2]:
        axis = (x[1] + y[0], 2.0 * (y[1] - cosine), y[2] + z[1])
    else:
        axis = (x[2] + z[0], y[2] + z[1], 2.0 * (z[2] - cosine))
    return scale(unit(axis), angle if dot(axis, skew) >= 0.0 else -angle)
