"""Made-up tables with objects, and a made-up teacher who shows what to do with them."""

from dataclasses import dataclass, field
from math import hypot, pi

import numpy as np

from benchmarks.layout import Crowded
from tamp_sampler_ros.geometry.resting import covers, surface_level
from tamp_sampler_ros.model.demonstration import Demonstration, Shown
from tamp_sampler_ros.model.goals import Keyframe
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, to_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject

TABLE = SceneObject(id="table", shape="box", size=(1.8, 1.8, 0.05), xyz=(0, 0, -0.025), fixed=True)
DOWN = from_xyz_rpy(rpy=(pi, 0, 0))


@dataclass
class Carry:
    """A part, its pose at the end, and the poses that it must pass on the way."""

    part: SceneObject
    end: Array
    vias: tuple[Array, ...] = ()


@dataclass
class Table:
    """`shown` marks a demonstration's table. Where `solvable` is false, nothing obeys the rule."""

    random: np.random.Generator
    shown: bool = False
    solvable: bool = True
    area: tuple[tuple[float, float], tuple[float, float]] = ((-0.75, -0.5), (0.75, 0.5))
    spacing: float = 0.08
    things: list[SceneObject] = field(default_factory=list)

    def uniform(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def pick(self, values: str, count: int) -> list[str]:
        """Different words of "SHOWN | NEW": demonstrations and new scenes share none."""
        words = values.split("|")[0 if self.shown else -1].split()
        return [str(word) for word in self.random.choice(words, count, replace=False)]

    def spot(self, radius: float) -> Array:
        for _ in range(2000):
            xy = self.random.uniform(*self.area)
            if all(
                hypot(*(xy - t.xyz[:2])) > radius + self.spacing + footprint(t) for t in self.things
            ):
                return xy
        raise Crowded

    def add(
        self,
        size: tuple[float, ...],
        at: Array | None = None,
        on: SceneObject | None = None,
        room: float = 0.0,
        wall: float | None = None,
        yaw: float | None = None,
        **attributes: object,
    ) -> SceneObject:
        """A box of three sizes, or a cylinder of a radius and a height, with `room` around it."""
        boxy = len(size) == 3
        form = {"size": size} if boxy else {"radius": size[0], "height": size[1]}
        shape = "container" if wall else "box" if boxy else "cylinder"
        name = f"object_{self.random.integers(1000)}_{len(self.things)}"
        thing = SceneObject(id=name, shape=shape, xyz=(0, 0, 0), wall=wall, **form)
        at = at if at is not None else on.xyz[:2] if on else self.spot(footprint(thing) + room)
        yaw = self.uniform(-pi, pi) * boxy if yaw is None else yaw
        pose = from_xyz_rpy((*at, top(on) + size[-1] / 2), (0, 0, yaw))
        self.things.append(thing.moved(pose, attributes=attributes))
        return self.things[-1]

    def scene(self, noise: float = 0.0) -> Scene:
        things = [jolted(resized(t, self.random, noise), self.random, noise) for t in self.things]
        return Scene(objects=(TABLE, *sorted(things, key=lambda thing: thing.id)))


def footprint(thing: SceneObject) -> float:
    return thing.radius or hypot(*thing.extent[:2]) / 2


def top(thing: SceneObject | None) -> float:
    return surface_level(thing, thing.pose) if thing else 0.0


def onto(part: SceneObject, base: SceneObject, x: float = 0.0, y: float = 0.0) -> Carry:
    """To a point along the base's axes. The part is not turned."""
    end = part.pose
    end[:3, 3] = (*(base.pose @ (x, y, 0, 1))[:2], top(base) + part.extent[2] / 2)
    return Carry(part, end)


def resized(thing: SceneObject, random: np.random.Generator, noise: float) -> SceneObject:
    x, y, z = np.maximum(thing.extent + random.normal(0, noise, 3), 0.003).tolist()
    return thing.model_copy(
        update={"radius": x / 2, "height": z} if thing.round else {"size": (x, y, z)}
    )


def jolted(thing: SceneObject, random: np.random.Generator, noise: float) -> SceneObject:
    xyz = thing.xyz + random.normal(0, noise, 3)
    rpy = thing.rpy + random.normal(0, 5 * noise, 3) * (0, 0, not thing.round)
    return thing.moved(from_xyz_rpy(xyz, rpy))


def demonstrate(
    table: Table, moves: list[Carry], noise: float = 0.002, biased: bool = False
) -> Demonstration:
    """Grasps and releases, the required via-poses, and at random some keyframes that are not.

    `noise` is the deviation of each size and coordinate, with 5 rad/m of it on angles. It is drawn
    for each keyframe or, for the sizes if `biased`, once for each object.
    """
    random, keyframes = table.random, []
    things = {t.id: resized(t, random, noise * biased) for t in table.things}

    def record(gripper: str, tcp: Array) -> None:
        seen = [resized(thing, random, noise * (not biased)) for thing in things.values()]
        objects = (TABLE, *(jolted(thing, random, noise) for thing in seen))
        shaken = tcp @ from_xyz_rpy(random.normal(0, noise, 3), random.normal(0, 5 * noise, 3))
        xyz, rpy = to_xyz_rpy(shaken)
        keyframes.append(Shown(arm="left", gripper=gripper, xyz=xyz, rpy=rpy, objects=objects))

    def above(pose: Array) -> Array:
        return from_xyz_rpy((*random.normal(0, 0.012, 2), table.uniform(0.07, 0.2))) @ pose

    for carry in moves:
        name, start = carry.part.id, things[carry.part.id].pose
        grasp = from_xyz_rpy((0, 0, max(carry.part.extent[2] / 2 - 0.02, 0))) @ DOWN
        way = [above(start)] * random.integers(2) + list(carry.vias)
        way += [above(carry.end)] * random.integers(2)
        if random.integers(2):
            record("open", above(start) @ grasp)
        for pose in (start, *way, carry.end):
            things[name] = things[name].moved(pose)
            record("open" if pose is carry.end else "closed", pose @ grasp)
        if random.integers(2):
            record("open", above(carry.end) @ grasp)
    return Demonstration(keyframes=keyframes)


def carries(keyframes: tuple[Keyframe, ...], things: list[SceneObject]) -> list[Carry]:
    """What a gripper that follows the keyframes would really take, and where it would go."""
    things, moves, held, way = list(things), [], None, []
    for keyframe in keyframes:
        tcp = keyframe.pose
        if held is None and keyframe.gripper == "closed":
            around = [t for t in things if covers(t, t.pose, tcp[:3, 3], 0.002)]
            if not around:
                return []
            held = min(around, key=footprint)
            tcp_T_held, way = invert(tcp) @ held.pose, []
        elif held and keyframe.gripper == "closed":
            way.append(tcp @ tcp_T_held)
        elif held:
            moves.append(Carry(held, tcp @ tcp_T_held, tuple(way)))
            things[things.index(held)], held = held.moved(moves[-1].end), None
    return moves


def same_carries(done: list[Carry], wanted: list[Carry], within: float = 0.01) -> bool:
    """The right parts end upright at the right places, in order, and pass the via-poses."""

    def near(a: Array, b: Array, limit: float) -> bool:
        return np.linalg.norm(a[:3, 3] - b[:3, 3]) <= limit and a[:3, 2] @ b[:3, 2] > np.cos(0.1)

    return len(done) == len(wanted) and all(
        got.part.id == want.part.id
        and near(got.end, want.end, within)
        and all(any(near(pose, via, 2 * within) for pose in got.vias) for via in want.vias)
        for got, want in zip(done, wanted, strict=True)
    )
