"""Search for an order of jobs, with the clearing that they need, whose keyframes all exist.

The search is greedy, and learns from geometry. An object that is blamed for a failure is set
aside. If an earlier job put it there, the two jobs swap places instead.
"""

from collections import Counter
from typing import NamedTuple

from tamp_sampler_ros.planning.actions.jobs import Job
from tamp_sampler_ros.planning.actions.routes import join_routes, takers
from tamp_sampler_ros.planning.failure import Budget, Infeasible, PlanningFailure, failure
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.state import NOTHING, Event, State
from tamp_sampler_ros.planning.task.keyframes import KeyframeSearch
from tamp_sampler_ros.planning.task.order import (
    buried,
    ground,
    load_of,
    next_job,
    satisfied,
    taken_places,
)

PATIENCE = 5  # setbacks of a job before it may undo another
DEEPEST = 12  # objects that wait to be cleared, each for the one before


class _Mark(NamedTuple):
    """The search as it stood before `job`."""

    job: Job
    state: State
    pending: list[Job]
    events: int
    tired: int


class _Reordered(Exception):
    """The search has gone back, to try another order."""


def _must_follow(job: Job, earlier: Job) -> bool:
    return any(other is earlier or _must_follow(other, earlier) for other in job.after)


class Sequence:
    """`events` are the keyframes found so far, and `obstacle` is the latest failure."""

    def __init__(self, state: State, jobs: list[Job], sampler: Sampler, budget: Budget) -> None:
        self.state, self.jobs, self.sampler, self.budget = state, jobs, sampler, budget
        self.pending = [job for job in jobs if not satisfied(state, job)]
        if len(self.pending) < len(jobs):
            unsettled = buried(state, {job.thing for job in self.pending})
            self.pending = [j for j in jobs if j.thing in unsettled or j in self.pending]
        for job in self.pending:  # refuse before any work
            for thing in {job.thing, job.base if job.join else job.thing} - {NOTHING}:
                takers(state, job.label, thing)
        for held in state.held.values():
            if load := load_of(state, held):
                loose, carrier = state.things[load[0]].id, state.things[held].id
                cause = f"{loose} lies loose on {carrier}, which is held"
                raise Infeasible(cause, failure(state, "start", state.holder(held), held))
        self.events: list[Event] = []
        self.obstacle: PlanningFailure | None = None
        self._tired = NOTHING
        self._marks: list[_Mark] = []
        self._setbacks: Counter[Job] = Counter()
        self._suspects: dict[Job, tuple[int, ...]] = {}

    def complete(self) -> None:
        """Add keyframes until no job is left."""
        while self.pending:
            job = next_job(self.state, self.pending, self._tired)
            job = job or self._lowest()
            self._marks.append(
                _Mark(job, self.state, self.pending.copy(), len(self.events), self._tired)
            )
            try:
                self._do(job, ())
            except _Reordered:
                continue
            except PlanningFailure as stuck:
                if isinstance(stuck, Infeasible) and (not self.events or self._setbacks[job] > 1):
                    raise
                self.set_back(len(self.events), stuck)

    def _lowest(self) -> Job:
        """For when no job is ready: one that waits for no other, but only for clearing."""
        things = {job.thing for job in self.pending}
        free = [job for job in self.pending if not any(j in self.pending for j in job.after)]
        return min(free, key=lambda j: (not j.join and j.base in things, not ground(self.state, j)))

    def set_back(self, event: int, stuck: PlanningFailure) -> None:
        """Forget the job of keyframe `event`; after repeated failures, earlier ones too."""
        self.obstacle = stuck
        if not self._marks:
            return
        number = max(n for n, mark in enumerate(self._marks) if mark.events <= event)
        job = self._marks[number].job
        self._setbacks[job] += 1
        setbacks = self._setbacks[job]
        if setbacks % 4 == 0:
            self._suspects[job] = stuck.blockers[:1]
        self._rewind(max(number - setbacks // 2 * (setbacks % 2 == 0), 0))

    def _rewind(self, number: int) -> None:
        _, self.state, self.pending, events, self._tired = self._marks[number]
        del self._marks[number:], self.events[events:]

    def _do(self, job: Job, waiting: tuple[int, ...]) -> None:
        """Do a job, clearing what is in its way. `waiting` objects are not to be cleared."""
        self.budget.check()
        things = [job.thing, job.base] if job.join else [job.thing]
        waiting = (*waiting, *things)
        if not job.taught and not job.join and not job.aside:
            self._free_ground(job, waiting)
        if self._needless(job):
            self.pending = [other for other in self.pending if other is not job]
            return None
        for thing in things:
            while thing != NOTHING and (load := load_of(self.state, thing)):
                self._clear(load[0], job, waiting, f"rests on {self.state.things[thing].id}")
        for thing in self._suspects.get(job, ()):
            if self._may_clear(thing, job, waiting):
                self._make_way(thing, job, waiting)
        if job.join and not join_routes(self.state, job):
            other = 1 - next(iter(takers(self.state, job.label, job.base)))
            passed = job.thing if self.state.holder(job.base) == NOTHING else job.base
            self._do(Job(job.label, passed, arm=other, only_arm=True), waiting)
        while True:
            if job.join and len(self.pending) > 1:  # clearing has undone a goal; a join comes last
                return self._free_parts(job)
            try:
                return self._add(job, self._search(job).run())
            except Infeasible:
                raise
            except PlanningFailure as stuck:
                self.obstacle = stuck
                clearable = (t for t in stuck.blockers if self._may_clear(t, job, waiting))
                if (blocker := next(clearable, None)) is None:
                    raise
                self._swap_with_cause(job, blocker)
                placed = any(mark.job.thing == blocker for mark in self._marks[:-1])
                if placed and self._setbacks[self._marks[-1].job] < PATIENCE:
                    raise  # rather put it down elsewhere in the first place
                self._make_way(blocker, job, waiting)
                waiting = (*waiting, blocker)

    def _needless(self, job: Job) -> bool:
        if job.puts_down or job.join or job.vias:
            return satisfied(self.state, job)
        holder = self.state.holder(job.thing)
        return holder != NOTHING and (holder == job.arm or not job.only_arm)

    def _free_parts(self, job: Job) -> None:
        """Take a join's parts out from among the objects that have to go back around them."""
        for thing in (job.thing, job.base):
            self._do(Job(job.label, thing, aside=True), ())

    def _search(self, job: Job) -> KeyframeSearch:
        others = [other for other in self.pending if other is not job]
        shared = job.base != NOTHING and any(other.base == job.base for other in others)
        taken = taken_places(self.state, [*others, job] if job.aside else others)
        setbacks = self._setbacks[self._marks[-1].job]
        return KeyframeSearch(
            self.state, job, self.sampler, self.budget, self._tired, shared, taken, setbacks
        )

    def _free_ground(self, job: Job, waiting: tuple[int, ...]) -> None:
        """Set the job's base down, or aside if it lies on something that has yet to move."""
        if job.base == NOTHING or not self.state.things[job.base].movable:
            return
        moving = {other.thing for other in self.pending if other is not job}
        if self.state.holder(job.base) != NOTHING or job.base in buried(self.state, moving):
            self._clear(job.base, job, waiting, "lies on something that must move")

    def _jobs_of(self, thing: int) -> list[Job]:
        return [j for j in self.jobs if thing == j.thing or (j.join and thing == j.base)]

    def _may_move(self, thing: int) -> bool:
        """What keyframes have put in its last place stays there."""
        own = self._jobs_of(thing)
        if own and own[0].taught:
            return any(job in self.pending for job in own)
        return bool(own) or self.state.things[thing].clearable

    def _may_clear(self, thing: int, job: Job, waiting: tuple[int, ...]) -> bool:
        taught = job.taught and self._jobs_of(thing)
        needed = thing in waiting or thing in ground(self.state, job)
        return self._may_move(thing) and not (taught or needed)

    def _swap_with_cause(self, job: Job, blocker: int) -> None:
        """If an earlier job put `blocker` there, go back and do this job before it."""
        carries_it = ground(self.state, job) & buried(self.state, {blocker})
        if job not in self.pending or job.join or carries_it:
            return
        for number, cause in enumerate(mark.job for mark in self._marks[:-1]):
            if cause.thing == blocker and not _must_follow(job, cause) and job not in cause.after:
                cause.after.append(job)
                self._rewind(number)
                raise _Reordered

    def _clear(self, thing: int, job: Job, waiting: tuple[int, ...], why: str) -> None:
        """Set an object aside. A goal that it had reached must then be reached again."""
        item, own = self.state.things[thing], self._jobs_of(thing)
        if not self._may_move(thing):
            cause = f"{item.id} {why}, and the planner is not allowed to move it"
            raise Infeasible(cause, failure(self.state, job.label, thing=thing))
        if len(waiting) > DEEPEST + len(self.state.things):
            raise PlanningFailure(f"{item.id} {why}", failure(self.state, job.label, thing=thing))
        self._do(Job(f"{job.label}: set {item.id} aside", thing, aside=True), waiting)
        self.pending += [j for j in own if j not in self.pending and not j.taught]

    def _make_way(self, thing: int, job: Job, waiting: tuple[int, ...]) -> None:
        """Clear an object that is only suspected. If no arm can, the job may still be possible."""
        try:
            self._clear(thing, job, waiting, "is in the way")
        except Infeasible as impossible:
            cause = f"{self.state.things[thing].id} is in the way"
            raise self.obstacle or PlanningFailure(cause, impossible.failure) from None

    def _add(self, job: Job, events: list[Event]) -> None:
        """Take on a job's keyframes. Afterwards empty arms count as being at home."""
        state, robot = self.state.copy(), self.state.robot
        state.q = events[-1].q.copy()
        last = {contact.thing: contact for event in events for contact in event.contacts[::-1]}
        for thing, contact in last.items():
            if contact.action == "release":
                state.set_down(contact)
            elif thing != NOTHING:
                state.poses[thing] = contact.pose
                state.q[state.world.arms["finger"][contact.arm]] = contact.closed
                state.attach(thing, contact.arm)
        for arm in {c.arm for event in events for c in event.contacts} - state.held.keys():
            state.q[robot.own[arm]] = robot.cell.home[robot.own[arm]]
        self.state, self._tired = state, events[-1].contacts[0].arm
        self.events += events
        self.pending = [other for other in self.pending if other is not job]
