"""Of the angles that pose a joint alike, the one that is nearest."""

from functools import lru_cache
from math import ceil, floor, tau

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.solver import ROOM
from tamp_sampler_ros.planning.state import Event, State
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.tree import dof_records, joint_records


@lru_cache(maxsize=16)
def _wrapping(cell: Cell) -> list[tuple[int, float, float, bool]]:
    """Each dof of an arm that a whole turn leaves as it is, and that has room for one: its number,
    the range that keyframes use, and whether it is endless."""
    dofs, joints = dof_records(cell), joint_records(cell)[0][1:]
    changed = joints["dof"][joints["slides"] | (joints["multiplier"] % 1 != 0)]
    wide = dofs["endless"] | ((dofs["arms"] > 0) & (dofs["upper"] - dofs["lower"] > tau))
    return [
        (dof, dofs["lower"].item(dof) + ROOM, dofs["upper"].item(dof) - ROOM, dofs["endless"][dof])
        for dof in np.setdiff1d(np.flatnonzero(wide), changed).tolist()
    ]


def nearest_turns(state: State, q: Array, near: Array, endless_only: bool = False) -> Array:
    """`q`, with whole turns added that bring it closest to `near` within the joints' limits."""
    q = q.copy()
    for dof, lower, upper, endless in _wrapping(state.robot.cell):
        value = q.item(dof)
        if (turns := round((near.item(dof) - value) / tau)) and (endless or not endless_only):
            least, most = min(ceil((lower - value) / tau), 0), max(floor((upper - value) / tau), 0)
            q[dof] += tau * min(max(turns, least), most)
    return q


def longest_turn(state: State, events: list[Event]) -> float:
    """The most radians by which a joint with room for a whole turn goes from keyframe to keyframe.

    It is over π where a limit bars the nearest angle.
    """
    q, longest = state.q, 0.0
    dofs = [dof for dof, *_, endless in _wrapping(state.robot.cell) if not endless]
    for event in events if dofs else ():
        working = np.any([state.robot.moved_by[contact.arm] for contact in event.contacts], axis=0)
        before, q = q, np.where(working, nearest_turns(state, event.q, q), q)
        longest = max(longest, abs(q - before)[dofs].max())
    return longest
