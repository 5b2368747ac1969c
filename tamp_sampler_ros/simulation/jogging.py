"""Stepping a simulated hand about by keys, along the world's axes."""

import os
import termios
import tty
from collections.abc import Iterator
from itertools import groupby
from math import radians
from typing import TextIO

import numpy as np

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy

HELP = """\
w s   away and nearer, as the camera sees it (-x, +x)      r f     up and down
a d   left and right (-y, +y)                              q e     turn left and right
1 2 3 steps of 2, 10 or 50 mm and 2, 10 or 30 degrees      Enter   back to the commands"""
KEYS = {
    key: sign * np.eye(4)[axis]
    for axis, pair in enumerate(("sw", "da", "rf", "qe"))
    for key, sign in zip(pair, (1, -1), strict=True)
}
STEPS = {"1": (0.002, 2), "2": (0.01, 10), "3": (0.05, 30)}  # metres and degrees
AT_ONCE = 5  # presses of one key that make one move, which so turns by less than half a turn


class Jogger:
    """It remembers the size of a step."""

    def __init__(self) -> None:
        self._metres, self._degrees = STEPS["2"]

    @property
    def step(self) -> str:
        return f"a step is {1000 * self._metres:g} mm or {self._degrees}°"

    def targets(self, pose: Array, keys: str) -> list[Array]:
        """The poses to which `keys` lead a hand from `pose`, in turn."""
        for key in keys:
            if key not in KEYS | STEPS:
                raise InputError(f"jog: {unknown('key', key, [*KEYS, *STEPS])}")
        poses = [pose]
        for key, presses in groupby(keys):
            if key in STEPS:
                self._metres, self._degrees = STEPS[key]
                continue
            count = len(list(presses))
            for done in range(0, count, AT_ONCE):
                way = KEYS[key] * min(AT_ONCE, count - done)
                target = from_xyz_rpy(rpy=(0, 0, way[3] * radians(self._degrees))) @ poses[-1]
                target[:3, 3] = poses[-1][:3, 3] + way[:3] * self._metres
                poses.append(target)
        return poses[1:]


def pressed(terminal: TextIO) -> Iterator[str]:
    """Each key until Enter. Those typed meanwhile are dropped, so the hand never runs on."""
    before = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    try:
        while (key := os.read(terminal.fileno(), 1)) not in (b"", b"\n", b"\r", b"\x04"):
            yield key.decode("latin-1")
            termios.tcflush(terminal, termios.TCIFLUSH)
    finally:
        termios.tcsetattr(terminal, termios.TCSADRAIN, before)
