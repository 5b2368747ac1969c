"""Look, plan, move, and look again, until a job is done or there is a reason to stop."""

from tamp_sampler_ros.execution import confirmation
from tamp_sampler_ros.execution.jobs import GoalsJob, Job
from tamp_sampler_ros.execution.loop.inspection import inspect_join
from tamp_sampler_ros.execution.loop.looking import Looking
from tamp_sampler_ros.execution.loop.run import MISHAPS, Run
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.sight import Look
from tamp_sampler_ros.model.goals import Join, MoveJoints, references
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject

AVERAGING = 1.5  # seconds over which perception averages its fits of parts that are to be joined


class Pursuit:
    """Does a `job`, or without one only recovers."""

    def __init__(self, run: Run, looking: Looking, job: Job | None) -> None:
        self._run, self._looking, self._job = run, looking, job
        self._just_put: list[SceneObject] = []
        self._put: dict[str, SceneObject] = {}

    def work(self) -> None:
        """Retries are counted afresh after each new best, so their number stays bounded."""
        run, job = self._run, self._job
        in_a_row, best, mend = 0, 0, job is None
        while True:
            try:
                if mend:
                    run.recover()
                    self._looking.moved()
                mend = False
                if job is None or not self._advance(job):
                    return
            except Fault as fault:
                if fault.cause not in MISHAPS:
                    raise
                if job and job.progress > best:
                    in_a_row, best = 0, job.progress
                if in_a_row >= run.supervisor.settings.retries:
                    last = Fault(fault.cause, f"{fault} (after {in_a_row} retries)")
                    if mend or not (isinstance(job, GoalsJob) and job.leave_optional(last)):
                        raise last from None
                    in_a_row = -1
                if job and fault.cause == "no_plan" and not mend:
                    job.postpone()
                in_a_row, mend = in_a_row + 1, True
                run.get_over(fault)

    def _ask(self, job: Job) -> tuple[Problem | None, Look]:
        """Look, and have the job say what is left. What it has placed must be in sight."""
        run, looking, tries = self._run, self._looking, 0
        while True:
            now = looking.look()
            if looking.at_result(confirmation.not_shown(self._just_put, now), now):
                continue
            self._just_put = []
            try:
                wanted = job.next(run.whole(now.scene))
            except Fault as fault:
                if fault.cause == "no_match" and looking.search(now):
                    continue
                raise
            placed = (o for o in now.scene.objects if o.id in job.placed and not o.held_by)
            if wanted or not (unseen := [thing for thing in placed if thing.id in now.unseen]):
                if wanted is None:
                    confirmation.require_seated(self._put.values(), now.scene)
                return wanted, now
            if looking.at_result(unseen, now):
                continue
            if (tries := tries + 1) > run.supervisor.settings.retries:
                raise confirmation.hidden(unseen[0])
            run.pause()  # whatever hides it may be passing

    def _advance(self, job: Job) -> bool:
        """Look, and carry out one plan. False if there is nothing left to do."""
        run, supervisor, (wanted, now) = self._run, self._run.supervisor, self._ask(job)
        if wanted and any(isinstance(goal, Join) for goal in wanted.goals):
            run.pause(AVERAGING)
            wanted, now = self._ask(job)
        if wanted is None:
            return False
        handled, named = wanted.handled, [n for g in wanted.goals for n in references(g).values()]
        if any(self._looking.at_whole(o, now) for o in now.scene.objects if o.id in named):
            return True
        if any(self._looking.before_grasp(o, now) for o in now.scene.objects if o.id in handled):
            return True
        goals = tuple(confirmation.in_view(goal, supervisor.cell, now) for goal in wanted.goals)
        wanted = wanted.model_copy(update={"objects": now.scene.objects, "goals": goals})
        if (planned := self._looking.plan(wanted)) is None:
            return True
        wanted, plan = planned
        if isinstance(job, GoalsJob):
            job.leave(plan.left)
        if not (wanted.goals or wanted.keyframes):
            return True
        run.carry_out(wanted, plan)
        self._looking.moved()
        names = sorted(confirmation.put_down(plan, supervisor.scene))
        self._just_put = [supervisor.scene.find(name) for name in names]
        if wanted.keyframes:  # a goal's own check does this
            self._put |= {thing.id: thing for thing in self._just_put}
        if join := confirmation.join_of(wanted, supervisor.scene):
            inspect_join(run, join)
        job.carried_out(supervisor.scene)
        if not supervisor.hands.held and not any(isinstance(g, MoveJoints) for g in wanted.goals):
            run.go_home(supervisor.scene)  # out of the camera's way
        return True
