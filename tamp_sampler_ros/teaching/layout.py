"""The objects of a scene as arrays: their attributes, and the spatial relations among them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute, SceneObject
from tamp_sampler_ros.model.task import DIRECTIONS, NEXT_TO, Relation
from tamp_sampler_ros.teaching.body import Body, has_body, yaw_of

Mask = NDArray[np.bool_]
Indices = NDArray[np.int64]

CONTACT = 0.012  # metres; three standard deviations of a gap measured with 2 mm of noise, and more
ASIDE = 0.01  # metres; a smaller shift is no direction
_FAN = np.exp(1j * np.linspace(0, np.pi, 16, endpoint=False))
_CHUNK = 4096


def outline(body: Body) -> Array:
    """A level prism around the body: x, y, yaw, half sides, radius, bottom and top."""
    frame = body.level
    x, y, z = body.centre.tolist()
    if frame.pose[2, 2] < 1:
        frame = body.frame("world")
    elif body.round:
        radius, _, rise = frame.half.tolist()
        return np.array((x, y, 0.0, 0.0, 0.0, radius, z - rise, z + rise))
    length, width, rise = frame.half.tolist()
    return np.array((x, y, yaw_of(frame.pose), length, width, 0.0, z - rise, z + rise))


def _reach(outlines: Array) -> Array:
    return np.hypot(outlines[:, 3], outlines[:, 4]) + outlines[:, 5]


def side_gaps(a: Array, b: Array) -> Array:
    """The gap, seen from above, between each outline of `a` and its partner in `b`.

    It is the widest separation along their sides' normals, the line of centres and a fan of
    directions, which is within 0.5 % of their distance. Overlap is negative.
    """
    between = (b[:, 0] - a[:, 0] + 1j * (b[:, 1] - a[:, 1]))[:, None]
    a_x, b_x = np.exp(1j * a[:, 2:3]), np.exp(1j * b[:, 2:3])
    fan = np.broadcast_to(_FAN, (len(a), len(_FAN)))
    along = np.hstack((fan, a_x, 1j * a_x, b_x, 1j * b_x, np.exp(1j * np.angle(between)))).conj()
    gaps = np.abs((between * along).real)
    for sides, x_axis in ((a, a_x), (b, b_x)):
        turned = x_axis * along
        gaps -= np.abs(turned.real) * sides[:, 3:4] + np.abs(turned.imag) * sides[:, 4:5]
    return gaps.max(axis=1) - a[:, 5] - b[:, 5]


def near_gaps(a: Array, b: Array, limit: float) -> Array:
    """`side_gaps` of all pairs (len(a), len(b)), and infinity for those surely over `limit`."""
    apart = np.hypot(a[:, :1] - b[:, 0], a[:, 1:2] - b[:, 1])
    rows, columns = np.nonzero(apart - _reach(a)[:, None] - _reach(b) < limit)
    gaps = np.full(apart.shape, np.inf)
    for start in range(0, len(rows), _CHUNK):
        i, j = rows[start : start + _CHUNK], columns[start : start + _CHUNK]
        gaps[i, j] = side_gaps(a[i], b[j])
    return gaps


class SceneTable:
    """Objects are numbered as in `bodies`. A relation's table[i, j] says "i is ... j"."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.bodies = list(bodies)
        self.ids = [body.thing.id for body in self.bodies]
        self._tables: dict[tuple[Relation, float | None, bool], Mask] = {}
        self._values: dict[str, list[Attribute | None]] = {}
        self._numbers: dict[str, Array] = {}
        self._gaps: tuple[float, Array] = 0.0, np.empty((0, 0))

    @classmethod
    def of(cls, things: Iterable[SceneObject]) -> "SceneTable":
        return cls(Body(thing) for thing in things if has_body(thing))

    def __len__(self) -> int:
        return len(self.bodies)

    @cached_property
    def names(self) -> list[str]:
        """The attributes that some object has."""
        return [*dict.fromkeys(name for body in self.bodies for name in body.attributes), "clear"]

    def values(self, attribute: str) -> list[Attribute | None]:
        """Each object's value. `clear` is true of an object with nothing on it or inside it."""
        if attribute not in self._values:
            values = [body.attributes.get(attribute) for body in self.bodies]
            if attribute == "clear" and all(value is None for value in values):
                laden = self.related("on") | self.related("inside")
                values = [not column.any() for column in laden.T]
            self._values[attribute] = values
        return self._values[attribute]

    def numbers(self, attribute: str) -> Array:
        """Each object's value, or NaN where that is no number."""
        if attribute not in self._numbers:
            values = [v if type(v) in (int, float) else None for v in self.values(attribute)]
            self._numbers[attribute] = np.array(values, dtype=float)
        return self._numbers[attribute]

    @cached_property
    def outlines(self) -> Array:
        return np.array([outline(body) for body in self.bodies]).reshape(-1, 8)

    @cached_property
    def offsets(self) -> NDArray[np.complex128]:
        """From the centre of j to that of i, seen from above, as x + iy."""
        centres = self.outlines[:, 0] + 1j * self.outlines[:, 1]
        return centres[:, None] - centres

    @cached_property
    def _over(self) -> Mask:
        """Whether the centre of i is within the outline of j, seen from above."""
        _, _, yaw, length, width, radius, _, _ = self.outlines.T
        local = self.offsets * np.exp(-1j * yaw)
        boxed = (np.abs(local.real) <= length) & (np.abs(local.imag) <= width)
        return boxed | (np.abs(local) <= radius)

    def gaps(self, limit: float) -> Array:
        """The distances between surfaces, as `near_gaps`; infinite where one is over the other."""
        if limit > self._gaps[0]:
            rise = self.outlines[:, 6:7] - self.outlines[:, 7]
            aside = near_gaps(self.outlines, self.outlines, limit).clip(0)
            gaps = np.hypot(aside, np.maximum(rise, rise.T).clip(0))
            self._gaps = limit, np.where(self._over | self._over.T, np.inf, gaps)
        return self._gaps[1]

    def below(self, member: int) -> int | None:
        """The object with the highest underside among those beneath this one's centre."""
        bottom = self.outlines[:, 6]
        beneath = self._over[member] & (bottom < bottom[member] + CONTACT / 2)
        beneath &= (bottom < bottom[member] - CONTACT / 2) | (
            _reach(self.outlines) > _reach(self.outlines)[member]
        )
        beneath[member] = False
        return int(np.where(beneath, bottom, -np.inf).argmax()) if beneath.any() else None

    def related(self, relation: Relation, gap: float | None = None, straight: bool = False) -> Mask:
        key = relation, gap, straight
        if key not in self._tables:
            self._tables[key] = self._relate(*key) & ~np.eye(len(self), dtype=bool)
        return self._tables[key]

    def _relate(self, relation: Relation, gap: float | None, straight: bool) -> Mask:
        if relation in DIRECTIONS:
            shift = self.offsets / complex(*DIRECTIONS[relation])
            return shift.real > np.maximum(np.abs(shift.imag) * straight, ASIDE)
        if relation == "next_to":
            return self.gaps(gap or NEXT_TO) < (gap or NEXT_TO)
        if relation == "under":
            return self.related("on").T
        bottom, top = self.outlines[:, 6:].T
        middle = (bottom + top) / 2
        if relation == "on":
            surface = top - [body.level.floor for body in self.bodies]
            touches = np.abs(bottom[:, None] - surface) <= CONTACT
            return self._over & touches & (middle[:, None] > np.maximum(surface, bottom))
        sunk = (bottom[:, None] < top - CONTACT) & (bottom[:, None] > bottom - CONTACT)
        return self._over & sunk & (_reach(self.outlines)[:, None] < _reach(self.outlines))
