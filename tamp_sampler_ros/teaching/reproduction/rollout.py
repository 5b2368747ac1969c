"""Step 4 of the reproduction algorithm: a task's steps, acted out on the chosen objects."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass

import numpy as np

from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.model.goals import Keyframe
from tamp_sampler_ros.model.pose import Array, invert, to_xyz_rpy
from tamp_sampler_ros.model.task import Step, Task
from tamp_sampler_ros.teaching import placing
from tamp_sampler_ros.teaching.body import WORLD, Body, UprightFrame
from tamp_sampler_ros.teaching.layout import CONTACT, SceneTable, outline


@dataclass(frozen=True)
class Misfit:
    """A release that cannot be made with these objects."""

    step: Step
    reason: str


class Rollout:
    """The scene as the steps so far leave it.

    With `vacant`, a place that is taken is a misfit; otherwise it is the planner's to clear.
    """

    def __init__(
        self,
        task: Task,
        layout: SceneTable,
        vacant: bool = False,
        pack: bool = False,
        room: float = placing.FINGER_ROOM,
    ) -> None:
        self.task, self.vacant, self.pack, self.room = task, vacant, pack, room
        self.bodies, self.outlines = list(layout.bodies), layout.outlines
        self._containers = [n for n, body in enumerate(self.bodies) if body.level.hollow]
        self._grasps: dict[int, tuple[Body, Array]] = {}  # as it was when grasped, and grip_T_tcp

    def after(
        self, chosen: Mapping[str, int], skip: Collection[str] = ()
    ) -> "tuple[list[Keyframe], Rollout] | Misfit":
        """The keyframes for an object in each slot, and the scene afterwards."""
        then = copy(self)
        then.bodies, then.outlines, then._grasps = list(self.bodies), self.outlines.copy(), {}
        keyframes = []
        for step in self.task.steps:
            if step.carried not in skip:
                if isinstance(keyframe := then._act(step, chosen), Misfit):
                    return keyframe
                keyframes.append(keyframe)
        return keyframes, then

    def _act(self, step: Step, chosen: Mapping[str, int]) -> Keyframe | Misfit:
        slack = np.array(step.tolerance.xyz)
        if step.grasp:
            body = self.bodies[chosen[step.grasp]]
            grip_T_tcp = placing.grasp_pose(step, body)
            self._grasps[chosen[step.grasp]] = body, grip_T_tcp
            return _keyframe(step, body.grip.pose @ grip_T_tcp, body.grip, slack, body, body)
        base = self.bodies[chosen[step.reference]] if step.reference else None
        if step.carried is None:
            frame = base.frame(step.axes) if base else WORLD
            tcp = frame.pose @ placing.local_pose(step, frame, None)
            return _keyframe(step, tcp, frame, slack, base, None)
        number = chosen[step.carried]
        body, grip_T_tcp = self._grasps[number]
        from_start = step.reference == step.carried
        base = body if from_start else base
        frame = base.frame(step.axes) if base else WORLD
        pose = placing.local_pose(step, frame, body)
        base = None if from_start else base
        bounds = placing.region(step, frame, pose, body, base) if step.release else None
        where = f"at {base.thing.id}" if base else "in the world"
        if step.release and bounds is None:
            return Misfit(step, f"{body.thing.id} does not fit its place {where}")
        if bounds is not None:
            pose[:3, 3] = (bounds[0] + bounds[1]) / 2
        placed = body.moved(frame.pose @ pose)
        shape = outline(placed)
        if bounds is not None and (self.vacant or slack.any()):
            others = self._obstacles(shape, base if slack.any() else None)
            spot = placing.free_spot(frame, bounds, shape, others, self.pack, self.room)
            if spot is None and self.vacant:
                return Misfit(step, f"the place for {body.thing.id} {where} is taken")
            if spot is not None and slack.any():
                pose[:3, 3] = spot
                shape = outline(placed := body.moved(frame.pose @ pose))
            slack = np.abs(bounds - pose[:3, 3]).min(axis=0)
        self.bodies[number], self.outlines[number] = placed, shape
        if step.release:
            del self._grasps[number]
        return _keyframe(step, frame.pose @ pose @ grip_T_tcp, frame, slack, base, body)

    def _obstacles(self, shape: Array, area: Body | None) -> Array:
        """The outlines of all but what is in a hand, and the containers that `shape` is in.

        A container that is smaller than the `area` in which a spot is sought only stands there.
        """
        keep = np.ones(len(self.outlines), dtype=bool)
        keep[list(self._grasps)] = False
        around = np.array((shape[0], shape[1], shape[6] + CONTACT))
        for number in self._containers:
            body = self.bodies[number]
            if area is None or body.size[:2].prod() >= area.size[:2].prod():
                keep[number] &= not covers(body.thing, body.thing.pose, around)
        return self.outlines[keep]


def _keyframe(
    step: Step,
    tcp: Array,
    frame: UprightFrame,
    slack: Array,
    base: Body | None,
    carried: Body | None,
) -> Keyframe:
    tolerance, turns = step.tolerance, placing.free_turns(step, carried)
    if slack.any() or any(tolerance.xyz) or len({*tolerance.rpy, *turns}) > 1:
        base_T_frame = invert(base.thing.pose) @ frame.pose if base else frame.pose
        tolerance = placing.along(base_T_frame[:3, :3], slack, turns)
    xyz, rpy = to_xyz_rpy(tcp)
    return Keyframe(
        xyz=xyz,
        rpy=rpy,
        gripper=step.hand or ("open" if step.release else "closed"),
        arm=step.arm,
        reference=base.thing.id if base else None,
        carried=carried.thing.id if carried else None,
        tolerance=tolerance,
    )
