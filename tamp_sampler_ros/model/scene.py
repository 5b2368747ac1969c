"""Objects and scenes."""

import binascii
from functools import lru_cache
from math import isfinite
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, model_validator

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import ZERO, Triple
from tamp_sampler_ros.model.schema import (
    Coordinate,
    Document,
    Length,
    Name,
    Posed,
    Position,
    Uri,
    require_unique,
)

MAX_OBJECTS = 2000
BULKIEST = 4.0  # metres
MAX_GRASPS = 1000  # that one object lists
MAX_BOXES, MAX_VOXELS = 200_000, 1 << 26  # of one `voxels` object, and in its grid
ShapeName = Literal[
    "box", "cylinder", "container", "sphere", "surface", "mesh", "heightmap", "points", "voxels"
]
Grid = tuple[tuple[Annotated[Coordinate, Field(ge=0)], ...], ...]
Attribute = bool | int | float | str


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, list | dict):
        raise ValueError("give a number, a word, true or false; text with # needs quotes")
    if isinstance(value, float) and not isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    return value


AttributeValue = Annotated[Attribute, BeforeValidator(_plain)]

SOLIDS = ("box", "cylinder", "container")
"""The shapes with flat faces and a size."""

LOOSE = (*SOLIDS, "surface")
"""The shapes that are objects unless `fixed`. The others are obstacles unless something says so."""

UNKNOWN, PENDING = "unknown", "pending"
"""In place of a `category`: it is none that was taught, or perception has yet to say."""

UNKNOWN_SPACE, OCCUPIED_SPACE = "unknown_space", "occupied_space"
"""The ids under which a scene lists the occupancy map."""

_FORMS: dict[str, list[set[str]]] = {
    "box": [{"size"}],
    "cylinder": [{"radius", "height"}],
    "container": [{"size", "wall"}, {"radius", "height", "wall"}],
    "sphere": [{"radius"}],
    "mesh": [{"mesh"}, {"mesh", "scale"}],
    "surface": [{"heights", "resolution"}, {"heights", "resolution", "undersides"}],
    "heightmap": [{"heights", "resolution"}],
    "points": [{"points", "resolution"}],
    "voxels": [{"voxels", "resolution"}],
}
_DIMENSIONS = set[str]().union(*(form for forms in _FORMS.values() for form in forms))


def encode_voxels(boxes: NDArray[np.uint16]) -> str:
    """Boxes (n, 6) as text: the x, y and z of each one's first voxel, and of the one past its last.

    The text is those numbers in Base64, as two bytes each, the less significant first.
    """
    return binascii.b2a_base64(boxes.astype("<u2").tobytes(), newline=False).decode()


@lru_cache(maxsize=4)
def decode_voxels(text: str) -> NDArray[np.uint16]:
    """Raises ValueError unless the text holds boxes that each have a volume."""
    if len(text) > 16 * MAX_BOXES:
        raise ValueError(f"voxels: more boxes than the limit of {MAX_BOXES}")
    try:
        data = binascii.a2b_base64(text, strict_mode=True)
    except ValueError as error:
        raise ValueError(f"voxels: it is not Base64 ({error})") from None
    if not data or len(data) % 12:
        raise ValueError(f"voxels: {len(data)} bytes do not make boxes of 12 bytes each")
    boxes = np.frombuffer(data, "<u2").reshape(-1, 6).astype(np.uint16)
    x0, y0, z0, x1, y1, z1 = boxes.T
    if (flat := (x0 >= x1) | (y0 >= y1) | (z0 >= z1)).any():
        raise ValueError(f"voxels: box {flat.argmax()} ends before it begins")
    if int(x1.max()) * int(y1.max()) * int(z1.max()) > MAX_VOXELS:
        raise ValueError(f"voxels: the grid is larger than the limit of {MAX_VOXELS} voxels")
    return boxes


class SceneObject(Posed):
    """One thing in the world frame. The pose of a solid, sphere or surface is its centre's.

    A container is open towards its +z, with walls and a floor that are `wall` thick.
    `heights[row][column]` are square columns, `resolution` wide, that stand on the xy plane of
    the pose, with the grid centred on it, rows along y and columns along x; 0 is empty.
    A `surface` is such a grid too, but its base lies half its greatest height below the pose, and
    each column may begin at `undersides[row][column]` above that base.
    Each of `points` fills the cell of a grid of `resolution` that it lies in.
    `voxels` are boxes on such a grid, which begins at the pose; see `encode_voxels`.
    """

    id: Name
    shape: ShapeName
    xyz: Position
    size: tuple[Length, Length, Length] | None = None
    radius: Length | None = None
    height: Length | None = None
    wall: Length | None = None
    mesh: Uri | None = None
    scale: Annotated[float, Field(gt=0)] | None = None
    heights: Grid | None = None
    undersides: Grid | None = None
    points: tuple[Position, ...] | None = None
    voxels: str | None = Field(default=None, repr=False)
    resolution: Annotated[Length, Field(ge=0.001)] | None = None
    mass: Annotated[float, Field(gt=0)] | None = None
    """Kilograms."""
    grasps: Annotated[tuple[Posed, ...], Field(min_length=1, max_length=MAX_GRASPS)] | None = None
    """Poses of the TCP in the object's frame. If given, it is held in no other way."""
    upright: bool | None = None
    """Whether it is carried within 5° of level. By default a container is."""
    fixed: bool = False
    support: bool = True
    clearable: bool = True
    """Whether the planner may move it out of the way although no goal names it."""
    held_by: Name | None = None
    hidden_by: Name | None = None
    """Marks unseen space behind that object: occupied, but for the hand that takes that object."""
    unknown: bool = False
    """Marks `voxels` as space that no camera has seen. Nothing may enter it."""
    attributes: dict[Name, AttributeValue] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _fits_shape(self) -> Self:
        given = {name for name in _DIMENSIONS if getattr(self, name) is not None}
        if given not in _FORMS[self.shape]:
            forms = ", or ".join(" and ".join(sorted(form)) for form in _FORMS[self.shape])
            got = " and ".join(sorted(given)) or "none of them"
            raise ValueError(f"the {self.shape} {self.id!r} needs {forms}, but has {got}")
        if (self.solid or self.round) and min(self.extent) > BULKIEST:
            raise ValueError(
                f"size: {self.id!r} is over {BULKIEST:g} m each way; "
                "lengths are in metres, not millimetres"
            )
        if self.wall and self.wall >= min(*self.extent[:2], 2 * self.extent[2]) / 2:
            raise ValueError(f"wall: {self.wall:g} leaves no room inside {self.id!r}")
        if self.heights is not None and len({len(row) for row in self.heights}) != 1:
            raise ValueError("heights: give at least one row, and all rows of one length")
        if self.shape == "surface":
            self._check_columns()
        if self.voxels is not None:
            decode_voxels(self.voxels)
            if not self.fixed:
                raise ValueError(f"fixed: {self.id!r} is a part of a map, so it must be fixed")
        elif self.unknown:
            raise ValueError(f"unknown: only voxels can be, and {self.id!r} is a {self.shape}")
        if self.held_by and not self.movable:
            raise ValueError(f"held_by: {self.id!r} is fixed or an obstacle, so it cannot be held")
        return self

    def _check_columns(self) -> None:
        heights = np.array(self.heights)
        if not heights.any():
            raise ValueError(f"heights: the surface {self.id!r} has no height above 0")
        if self.undersides is None:
            return
        if list(map(len, self.undersides)) != [heights.shape[1]] * len(heights):
            raise ValueError("undersides: give as many rows and columns as heights has")
        if (np.array(self.undersides) > heights).any():
            raise ValueError(f"undersides: a column of {self.id!r} begins above its height")

    @property
    def solid(self) -> bool:
        return self.shape in SOLIDS

    @property
    def category(self) -> Attribute | None:
        """Its attribute of that name, if that says what it is."""
        given = self.attributes.get("category")
        return None if str(given).casefold() in (UNKNOWN, PENDING) else given

    @property
    def unseen(self) -> bool:
        """Whether it stands for hidden or unknown space, and not for something that is there."""
        return self.unknown or self.hidden_by is not None

    @property
    def stays_upright(self) -> bool:
        return self.shape == "container" if self.upright is None else self.upright

    @property
    def movable(self) -> bool:
        """Whether the scene alone says that it is loose. A goal that moves it says so too."""
        loose = self.shape in LOOSE or self.mass or self.grasps or self.held_by
        return bool(loose) and not self.fixed and not self.hidden_by

    @property
    def round(self) -> bool:
        """Whether turning it about its z axis changes nothing."""
        return self.radius is not None

    @property
    def extent(self) -> Triple:
        """The full size of a solid or a sphere along its own axes."""
        if self.radius is not None:
            return 2 * self.radius, 2 * self.radius, self.height or 2 * self.radius
        if self.size is None:
            raise InputError(f"{self.id!r} is a {self.shape}, which has no size")
        return self.size


class Scene(Document):
    """Objects with distinct ids."""

    objects: tuple[SceneObject, ...] = Field(max_length=MAX_OBJECTS)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        require_unique("objects: id", (thing.id for thing in self.objects))
        require_unique("objects: held_by", (o.held_by for o in self.objects if o.held_by))
        return self

    @model_validator(mode="after")
    def _can_be_carried(self) -> Self:
        """A plate of 40 by 40 by 2 could be a floor, so only what may move is held to this."""
        for number, thing in enumerate(self.objects):
            extent = thing.extent if thing.solid and thing.movable else ZERO
            if max(extent) > BULKIEST and min(extent) >= 1:
                raise ValueError(
                    f"objects[{number}]: {thing.id!r} is {max(extent):g} m long and not fixed; "
                    "lengths are in metres, not millimetres"
                )
        return self

    @property
    def naming(self) -> bool:
        """Whether perception is still finding out the category of an object."""
        return any(thing.attributes.get("category") == PENDING for thing in self.objects)

    def find(self, name: str) -> SceneObject:
        for thing in self.objects:
            if thing.id == name:
                return thing
        raise InputError(unknown("object", name, (thing.id for thing in self.objects)))
