"""What the contacts of a MuJoCo world mean: which hand holds what, and what an arm has hit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup

ROBOT = -1
SQUEEZE = np.cos(np.radians(50))  # a finger's inner face may meet a box turned by up to 45°


class Contacts:
    """`owner` gives for each geom the number of its object, or ROBOT."""

    def __init__(self, cell: Cell, things: Sequence[SceneObject], model: Any, data: Any) -> None:
        self.model, self.data, self.things = model, data, things
        bodies = [model.body(number) for number in model.geom_bodyid]
        self.names = [body.name.split(" ", 1)[1] for body in bodies]
        numbers = {f"object {thing.id}": number for number, thing in enumerate(things)}
        self.owner = np.array([numbers.get(body.name, ROBOT) for body in bodies])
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
        Such a finger also catches on the seams between an object's hulls, which the object lacks.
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
        return held, hits | (seams - pressing)
