"""What the contacts of a MuJoCo world mean: which hand holds what, and what an arm has hit."""

from collections.abc import Collection, Sequence
from math import dist
from typing import Any

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup

ROBOT = -1
SQUEEZE = np.cos(np.radians(50))  # a finger's inner face may meet a box turned by up to 45°
CARRYING = np.cos(np.radians(45))  # the least upward share of a support's push
SEATING = 0.02  # metres from its place within which a held object may touch its support
GENTLE = 0.1  # metres a second up to which a held part may meet its mate
LETTING_GO = 0.2  # seconds in which a mesh that is let go may settle against the opening fingers
PUSHED = 0.003  # metres by which a support may give way under what is put on it


class Contacts:
    """`owner` gives for each geom the number of its object, or ROBOT."""

    def __init__(self, cell: Cell, things: Sequence[SceneObject], model: Any, data: Any) -> None:
        self.model, self.data, self.things = model, data, things
        bodies = [model.body(number) for number in model.geom_bodyid]
        self.names = [body.name.split(" ", 1)[1] for body in bodies]
        numbers = {f"object {thing.id}": number for number, thing in enumerate(things)}
        self.owner = np.array([numbers.get(body.name, ROBOT) for body in bodies])
        self._free = {thing.id: model.body(f"object {thing.id}").id for thing in things}
        self._sway = {  # what has no flat faces may tip over its own edge while it is lifted
            thing.id: 0.0 if (shape := shape_of(thing)).regular else max(shape.extent) / 2
            for thing in things
        }
        self._taken: dict[str, tuple[Array, set[str]]] = {}
        self._landed: dict[tuple[str, str], Array] = {}
        self._last: tuple[float, Array] = data.time, data.xpos.copy()
        self._velocities = np.zeros((model.nbody, 3))
        self._pressed: dict[tuple[str, str], float] = {}
        self._fingers: dict[int, str] = {}
        self._jaws: dict[str, tuple[int, Any, Any]] = {}
        for arm in cell.arms.values():
            rows = np.flatnonzero(cell.leader == arm.finger)
            for geom in np.flatnonzero(
                np.isin(model.body_parentid[model.geom_bodyid], model.jnt_bodyid[rows])
            ):
                self._fingers[int(geom)] = arm.name
            tcp = cell.model.frames[cell.model.getBodyId(arm.tcp)]
            wrist, at = model.jnt_bodyid[tcp.parentJoint - 1], tcp.placement
            self._jaws[arm.name] = wrist, at.translation.copy(), at.rotation @ arm.closing

    def read(self) -> tuple[dict[str, set[str]], set[tuple[str, str]]]:
        """The arms that pinch each held object, and the pairs (link, other) that have collided.

        The only touch that is no collision is that of a finger's inner side on a movable object.
        Such a finger also catches on the seams between an object's hulls, which the object lacks,
        also at moments when it bears what it carries on its edge alone, or has just let go.
        """
        contact, sides = self.data.contact, dict[tuple[str, str], set[bool]]()
        pairs = contact.geom
        pressing, hits, seams = (set[tuple[str, str]]() for _ in range(3))
        for number in np.flatnonzero((self.owner[pairs] == ROBOT).any(axis=1)):
            (link, other), push = pairs[number].tolist(), contact.frame[number, :3]
            if self.owner[link] != ROBOT:
                link, other, push = other, link, -push
            touch = self.names[link], self.names[other]
            arm, thing = self._fingers.get(link), self.owner[other]
            if arm and thing != ROBOT and self.things[thing].movable:
                wrist, tcp, closing = self._jaws[arm]
                turn = self.data.xmat[wrist].reshape(3, 3)
                side = ((self.data.geom_xpos[link] - self.data.xpos[wrist]) @ turn - tcp) @ closing
                if -np.sign(side) * (push @ turn @ closing) > SQUEEZE:
                    sides.setdefault((self.names[other], arm), set()).add(bool(side > 0))
                    pressing.add(touch)
                    continue
            (seams if self.model.geom_group[other] == GeomGroup.HULLS else hits).add(touch)
        held: dict[str, set[str]] = {}
        for (name, arm), touched in sides.items():
            if len(touched) == 2:
                held.setdefault(name, set()).add(arm)
        now = self.data.time
        recent = {touch: at for touch, at in self._pressed.items() if 0 <= now - at < LETTING_GO}
        bearing = pressing | {touch for touch in recent if touch[1] in self._taken}
        self._pressed = recent | dict.fromkeys(bearing, now)
        return held, hits | (seams - self._pressed.keys())

    def collisions(self) -> set[tuple[str, str]]:
        """The collisions of links, and of what the hands carry. Call it as time passes.

        A held object may touch what it stood on or against until it has left that place, a support
        that stays put and on which it is then let go, and, slowly, a part in the other hand.
        """
        data = self.data
        held, hits = (self._carried(), self.read()[1]) if data.ncon else (set(), set())
        touches = self._touches(held)
        here = {name: data.xpos[self._free[name]].copy() for name in held}
        self._taken = {
            name: self._taken.get(name) or (here[name], {b for a, b, _ in touches if a == name})
            for name in held
        }
        self._landed = {pair: at for pair, at in self._landed.items() if pair[0] in held}
        for name, other, lift in touches:
            (origin, neighbours), velocity = self._taken[name], self._velocities[self._free[name]]
            if lift >= CARRYING and dist(here[name], origin) < SEATING:
                neighbours.add(other)
            if other in held:
                if dist(velocity, self._velocities[self._free[other]]) > GENTLE:
                    hits.add((min(name, other), max(name, other)))
            elif (
                other in neighbours
                and dist(here[name][:2], origin[:2]) < SEATING + self._sway[name]
            ):
                continue
            elif lift < CARRYING:
                hits.add((name, other))
            else:
                self._landed.setdefault((name, other), self._places(name, other))
        for pair, at in self._landed.items():
            if (np.linalg.norm(self._places(*pair) - at, axis=1) > (SEATING, PUSHED)).any():
                hits.add(pair)
        if (seconds := data.time - self._last[0]) > 0:
            self._velocities = (data.xpos - self._last[1]) / seconds
            self._last = data.time, data.xpos.copy()
        return hits

    def _places(self, *names: str) -> Array:
        return np.asarray(self.data.xpos[[self._free[name] for name in names]])

    def _carried(self) -> set[str]:
        """What two fingers of one hand have touched, until the last of them lets go.

        That is more than is pinched: a sloping rim lies on the fingers' edges.
        """
        fingers = dict[tuple[str, str], set[str]]()
        for pair in self.data.contact.geom.tolist():
            for link, other in (pair, pair[::-1]):
                if link in self._fingers and self.owner[other] != ROBOT:
                    key = self.names[other], self._fingers[link]
                    fingers.setdefault(key, set()).add(self.names[link])
        return {name for (name, _), on in fingers.items() if len(on) > 1 or name in self._taken}

    def _touches(self, held: Collection[str]) -> list[tuple[str, str, float]]:
        """Each held object with another that it touches, and the upward share of its push."""
        contact, found = self.data.contact, []
        for number in np.flatnonzero((self.owner[contact.geom] != ROBOT).all(axis=1) & bool(held)):
            first, second = (self.names[geom] for geom in contact.geom[number])
            up = float(contact.frame[number, 2])
            found += [
                (a, b, z) for a, b, z in ((first, second, -up), (second, first, up)) if a in held
            ]
        return found
