"""The world model: objects, who holds them, and what rests on what."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import Generic, NamedTuple, Self, TypeVar

from tamp_sampler_ros.geometry.resting import TOUCH, lies_on
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.base import SupportSurface
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert
from tamp_sampler_ros.model.scene import Scene, SceneObject

FURNITURE = 0.4  # metres; a level surface this long and wide is a table, a board or a floor
Holder = TypeVar("Holder", bound=Hashable)
Thing = TypeVar("Thing", bound=Hashable)


class Attachment(NamedTuple, Generic[Thing]):
    thing: Thing
    holder_T_thing: Array


class Attachments(dict[Holder, Attachment[Thing]]):
    """What each holder holds, in the order of grasping. One object may have any number of holders.

    Holders and objects go by whatever the caller knows them by, such as names or numbers.
    """

    def attach(
        self, holder: Holder, world_T_holder: Array, thing: Thing, world_T_thing: Array
    ) -> None:
        """Fix an object to a holder, as both now stand."""
        self.pop(holder, None)
        self[holder] = Attachment(thing, invert(world_T_holder) @ world_T_thing)

    def holders(self, thing: Thing) -> list[Holder]:
        return [holder for holder, attachment in self.items() if attachment.thing == thing]

    def held(self, holder: Holder) -> Thing | None:
        return self[holder].thing if holder in self else None

    def pose(self, holder: Holder, world_T_holder: Array) -> Array:
        """Where the holder's object is in the world."""
        return world_T_holder @ self[holder].holder_T_thing

    def copy(self) -> Self:
        return type(self)(self)


def is_furniture(surface: SupportSurface | None) -> bool:
    """Whether a surface is too large for anything to move it, even if it is not marked fixed."""
    return surface is not None and not surface.walled and min(surface.halves) >= FURNITURE / 2


class WorldModel(Generic[Holder]):
    """Objects by number: `things[i]` has `shapes[i]`, and is now at `poses[i]`.

    A pose is replaced, and never changed in place.
    """

    def __init__(self, things: Iterable[SceneObject]) -> None:
        self.things: Sequence[SceneObject] = tuple(things)
        self.index: Mapping[str, int] = {thing.id: n for n, thing in enumerate(self.things)}
        self.shapes: list[Shape] = [shape_of(thing) for thing in self.things]
        self.poses: list[Array] = [thing.pose for thing in self.things]
        self.attachments: Attachments[Holder, int] = Attachments()
        self._centres: dict[int, Array] = {}
        self._surfaces: dict[int, tuple[Array, SupportSurface | None]] = {}

    def copy(self) -> Self:
        """One whose poses and attachments change on their own."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other.poses, other.attachments = self.poses.copy(), self.attachments.copy()
        return other

    def move_holder(self, holder: Holder, world_T_holder: Array) -> None:
        """Move what it holds along with it."""
        if holder in self.attachments:
            self.poses[self.attachments[holder].thing] = self.attachments.pose(
                holder, world_T_holder
            )

    def at(self, point: Array, slack: float = 0.0) -> Iterator[int]:
        """The objects within whose bounds, grown by `slack` metres, a point lies."""
        placed = enumerate(zip(self.shapes, self.poses, strict=True))
        return (number for number, (shape, pose) in placed if shape.covers(pose, point, slack))

    def support_surface(self, thing: int) -> SupportSurface | None:
        pose, (known_at, surface) = self.poses[thing], self._surfaces.get(thing, (None, None))
        if known_at is not pose:
            self._surfaces[thing] = pose, (surface := self.shapes[thing].support_surface(pose))
        return surface

    def rests_on(self, thing: int, base: int, gap: float = TOUCH) -> bool:
        """Whether it lies in a stable pose on `base`, or in it, within `gap` metres."""
        surface = self.support_surface(base) if thing != base else None
        return lies_on(self.shapes[thing], self.poses[thing], surface, gap)

    def supports(self, thing: int, gap: float = TOUCH) -> list[int]:
        """The solids on which it rests."""
        solids = (number for number, shape in enumerate(self.shapes) if shape.regular)
        return [base for base in solids if self.rests_on(thing, base, gap)]

    def table(self) -> int | None:
        """The largest solid that is furniture, and on which things may be put down."""
        areas = {
            number: prod(surface.halves)
            for number, thing in enumerate(self.things)
            if thing.support and self.shapes[number].regular
            if (surface := self.support_surface(number)) and is_furniture(surface)
        }
        return max(areas, key=areas.__getitem__, default=None)

    def scene(self, names: Mapping[Holder, str] | None = None) -> Scene:
        """The objects where they are now. Each is `held_by` the name of its latest holder."""
        holders = {
            attachment.thing: names[holder] if names else str(holder)
            for holder, attachment in self.attachments.items()
        }
        objects = (
            thing.moved(self.object_pose(number, self.poses[number]), held_by=holders.get(number))
            for number, thing in enumerate(self.things)
        )
        return Scene.model_construct(objects=tuple(objects))

    def centre_on(self, thing: int) -> None:
        """From now on, have its shape and pose be about the centre of its bounds."""
        shape = self.shapes[thing]
        if (centred := shape.centred) is not shape:
            self.shapes[thing], self._centres[thing] = centred, from_xyz_rpy(shape.centre)
            self.poses[thing] = self.centre_pose(thing, self.poses[thing])

    def centre_pose(self, thing: int, pose: Array) -> Array:
        """A pose as files give it, as one of `poses`. They differ only after `centre_on`."""
        return pose @ self._centres[thing] if thing in self._centres else pose

    def object_pose(self, thing: int, pose: Array) -> Array:
        """The inverse of `centre_pose`."""
        return pose @ invert(self._centres[thing]) if thing in self._centres else pose
