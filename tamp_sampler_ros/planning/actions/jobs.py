"""Goals and keyframes as jobs, each of which concerns one object or one hand."""

from dataclasses import dataclass, field
from itertools import combinations
from math import dist, pi
from typing import NamedTuple

from tamp_sampler_ros.geometry.resting import TOUCH, covers
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Goal, Join, Keyframe, Place, Tolerance
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.planning.failure import Infeasible, failure
from tamp_sampler_ros.planning.state import NOTHING, State

EXACT = Tolerance()
ANY_YAW = Tolerance(rpy=(0.0, 0.0, pi))


class Aim(NamedTuple):
    """A pose in the world, meant for when `reference` is at `reference_pose`."""

    pose: Array
    tolerance: Tolerance
    reference: int = NOTHING
    reference_pose: Array | None = None


@dataclass(eq=False)
class Job:
    """Take `thing` through `vias`, then put it on `base`, at `target` or `aside`, or `join` it to
    `base`. With none of these it stays in the hand. Without a thing, the hand goes to the via.
    """

    label: str
    thing: int
    base: int = NOTHING
    target: Aim | None = None
    inside: bool = False
    aside: bool = False
    join: Join | None = None
    vias: list[Aim] = field(default_factory=list)
    taught: bool = False
    arm: int = NOTHING
    """The arm that is preferred; with `only_arm`, the one that must end the job."""
    only_arm: bool = False
    thing_T_hand: Array | None = None
    after: list["Job"] = field(default_factory=list)

    @property
    def puts_down(self) -> bool:
        return not self.join and (self.aside or self.base != NOTHING or self.target is not None)


def _place_job(state: State, goal: Place, field: str) -> Job:
    thing, base = state.index[goal.place], state.index.get(goal.base or "", NOTHING)
    if goal.into and state.things[base].shape != "container":
        raise InputError(f"{field}.into: {goal.into!r} is no container")
    if goal.onto and not state.things[base].solid:
        raise InputError(f"{field}.onto: {goal.onto!r} has no flat top to put things on")
    where = (
        f"onto {goal.onto}" if goal.onto else f"into {goal.into}" if goal.into else "at its goal"
    )
    tolerance = ANY_YAW if state.things[thing].round else EXACT
    target = Aim(goal.at.pose, tolerance) if goal.at else None
    return Job(f"place {goal.place} {where}", thing, base, target, bool(goal.into))


def _check_consistent(state: State, jobs: list[Job]) -> None:
    def refuse(job: Job, cause: str) -> Infeasible:
        return Infeasible(cause, failure(state, job.label, thing=job.thing))

    job_of: dict[int, Job] = {}
    joins = [job for job in jobs if job.join]
    for job in jobs:
        for thing in (job.thing, job.base) if job.join else (job.thing,):
            if (other := job_of.setdefault(thing, job)) is not job:
                raise refuse(job, f"it conflicts with the goal '{other.label}'")
    balls = [  # the largest inside each solid object, at its goal
        (job, job.target.pose[:3, 3].tolist(), min(state.things[job.thing].extent) / 2)
        for job in jobs
        if job.target and not state.things[job.thing].wall
    ]
    for (other, centre, radius), (job, own_centre, own_radius) in combinations(balls, 2):
        if dist(centre, own_centre) < radius + own_radius - 2 * TOUCH:
            raise refuse(job, f"it overlaps {state.things[other.thing].id} at its own goal")
    if joins and 2 * len(joins) > len(state.robot.hands):
        raise refuse(joins[-1], "each join ends with two arms holding its parts; there are too few")
    for job in jobs:
        chain = [job.thing, job.base]
        while chain[-1] in job_of and chain[-1] not in chain[:-1] and not job.join:
            if job_of[chain[-1]].join:
                raise refuse(job, f"{state.things[chain[-1]].id} must end in a hand")
            chain.append(job_of[chain[-1]].base)
        if chain[-1] == job.thing:
            names = " on ".join(state.things[thing].id for thing in chain)
            raise refuse(job, f"the goals form a cycle: {names}")


def from_goals(state: State, goals: tuple[Goal, ...]) -> list[Job]:
    jobs = []
    for number, goal in enumerate(goals):
        if isinstance(goal, Place):
            jobs.append(_place_job(state, goal, f"goals[{number}]"))
        elif isinstance(goal, Join):
            part, base = state.index[goal.join], state.index[goal.to]
            jobs.append(Job(f"join {goal.join} to {goal.to}", part, base, join=goal))
    _check_consistent(state, jobs)
    for job in jobs:
        if job.join:
            job.after = [other for other in jobs if other is not job]
    return jobs


class _Replay:
    """Follow keyframes as they were taught, to see which object goes where."""

    def __init__(self, state: State) -> None:
        self.state, self.poses, self.jobs = state, state.poses.copy(), list[Job]()
        self.grips = {
            arm: (thing, invert(state.hand(arm, state.q)) @ state.poses[thing])
            for arm, thing in state.held.items()
        }
        self.open_jobs: dict[int, Job] = {}

    def _arm(self, number: int, keyframe: Keyframe) -> int:
        """The keyframe's arm. One without a name gets a negative number, by what it carries."""
        arms = list(self.state.robot.cell.arms)
        if keyframe.arm in arms:
            return arms.index(keyframe.arm)
        if keyframe.arm is not None and not (keyframe.carried or keyframe.reference):
            raise InputError(f"keyframes[{number}].arm: {unknown('arm', keyframe.arm, arms)}")
        carried = self.state.index.get(keyframe.carried or "")
        holding = (arm for arm, grip in self.grips.items() if carried in (None, grip[0]))
        return next(holding, NOTHING if carried is None else NOTHING - 1 - carried)

    def _taken(self, keyframe: Keyframe, point: Array) -> int:
        if keyframe.carried is not None:
            return self.state.index[keyframe.carried]
        for number, thing in enumerate(self.state.things):
            if thing.movable and covers(thing, self.poses[number], point, 0.002):
                return number
        return NOTHING

    def _finish(self, job: Job) -> None:
        job.after = self.jobs[-1:]
        self.jobs.append(job)
        self.open_jobs.pop(job.thing, None)

    def _job(self, label: str, thing: int, arm: int) -> Job:
        label = f"{label}, carrying {self.state.things[thing].id}"
        return self.open_jobs.setdefault(
            thing, Job(label, thing, taught=True, arm=max(arm, NOTHING))
        )

    def add(self, number: int, keyframe: Keyframe) -> None:
        arm, label = self._arm(number, keyframe), f"keyframe {number}"
        hand = keyframe.pose @ self.state.robot.hands[max(arm, 0)].tcp_T_hand
        if arm not in self.grips and keyframe.gripper == "closed":
            thing = self._taken(keyframe, hand[:3, 3])
            if thing == NOTHING:
                raise InputError(f"keyframes[{number}]: the gripper closes on no movable object")
            job = self._job(label, thing, arm)
            if arm >= 0 and not job.vias and any(g[0] == thing for g in self.grips.values()):
                job.arm = arm
            self.grips[arm] = thing, invert(hand) @ self.poses[thing]
            if job.thing_T_hand is None:
                job.thing_T_hand = invert(self.grips[arm][1])
            return
        reference = self.state.index.get(keyframe.reference or "", NOTHING)
        thing, hand_T_thing = self.grips.get(arm, (NOTHING, None))
        if keyframe.carried is not None and self.state.index[keyframe.carried] != thing:
            cause = f"that arm has not closed on {keyframe.carried!r}"
            raise InputError(f"keyframes[{number}].carried: {cause}")
        for other in list(self.open_jobs.values()):
            if other.thing != thing and (other.vias or other.thing == reference):
                self._finish(other)
        if reference == thing:
            reference = NOTHING
        anchor = None if reference == NOTHING else self.poses[reference]
        pose = hand if hand_T_thing is None else hand @ hand_T_thing
        aim = Aim(pose, keyframe.tolerance, reference, anchor)
        if thing == NOTHING:
            bound = arm != NOTHING and keyframe.reference is None
            self._finish(Job(label, NOTHING, vias=[aim], taught=True, arm=arm, only_arm=bound))
            return
        self.poses[thing], job = pose, self._job(label, thing, arm)
        if keyframe.gripper == "closed":
            job.vias.append(aim)
            return
        del self.grips[arm]
        if all(grip[0] != thing for grip in self.grips.values()):
            job.target = aim
            self._finish(job)

    def end(self) -> list[Job]:
        for job in list(self.open_jobs.values()):
            holder = self.state.holder(job.thing)
            job.only_arm = NOTHING not in (job.arm, holder) and holder != job.arm
            self._finish(job)
        return self.jobs


def from_keyframes(state: State, keyframes: tuple[Keyframe, ...]) -> list[Job]:
    replay = _Replay(state)
    for number, keyframe in enumerate(keyframes):
        replay.add(number, keyframe)
    return replay.end()
