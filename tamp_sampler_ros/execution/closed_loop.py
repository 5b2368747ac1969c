"""The door to a robot: it takes one request at a time, and answers each with an `Outcome`."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from tamp_sampler_ros.collision.compiled import load_robot
from tamp_sampler_ros.execution.checks import check_speed
from tamp_sampler_ros.execution.jobs import GoalsJob, Job
from tamp_sampler_ros.execution.loop.inspection import inspect_result
from tamp_sampler_ros.execution.loop.looking import Looking
from tamp_sampler_ros.execution.loop.pursuit import Pursuit
from tamp_sampler_ros.execution.loop.run import Plans, Request, Run
from tamp_sampler_ros.execution.loop.sets import SetPursuit, verdict
from tamp_sampler_ros.execution.loop.views import ViewPlanner
from tamp_sampler_ros.execution.monitors.path import warm_up
from tamp_sampler_ros.execution.outcome import Cause, Fault, Outcome
from tamp_sampler_ros.execution.run_log import RunLog
from tamp_sampler_ros.execution.sight import Eyes
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Left, Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.task.references import Unresolved, as_planned

__all__ = ["ClosedLoop", "Plans", "Request"]


class ClosedLoop:
    """Looks, plans, moves, and looks again.

    Only Ctrl-C and programming errors are raised, after braking and logging. `mishaps` has the
    causes after which the last request tried again.

    Args:
        supervisor: Moves the robot. Its settings are the loop's too.
        planner: For the supervisor's cell.
        eyes: Perception, with stamps in seconds on the robot's clock.
        logs: The folder in which each request leaves its log.
    """

    def __init__(
        self, supervisor: Supervisor, planner: Plans, eyes: Eyes, logs: Path | None = None
    ) -> None:
        self.supervisor, self.planner, self.eyes, self.logs = supervisor, planner, eyes, logs
        self._busy = Lock()
        self.mishaps = list[Cause]()
        self._left, self._moved = list[Left](), 0
        self._robot = load_robot(supervisor.cell)
        self._views = self._robot, ViewPlanner(self._robot)
        warm_up(self._robot)

    def run(self, job: Job, request: Request | None = None) -> Outcome:
        """Work until a look at the scene shows that `job` is done."""
        return self._session(lambda run: self._work(run, job), request)

    def execute(
        self, problem: Problem, plan: Plan, request: Request | None = None, seen: bool = True
    ) -> Outcome:
        """Carry out one plan, unless its start has changed or its way is blocked, and look.

        The arms go beyond the plan only if the camera cannot confirm it from where that ends.
        `seen` is False for a scene that did not come from perception. Such a plan runs without
        a camera too, but what it does to objects is then `unconfirmed`.
        """

        def once(run: Run) -> None:
            run.log.problem(problem)
            run.log.plan(plan)
            self._left += plan.left
            by_ids = as_planned(problem, self.supervisor.cell.file.fixtures, plan.left)
            run.carry_out(by_ids, plan, seen)
            inspect_result(run, self._looking(run), by_ids, plan, seen)

        return self._session(once, request)

    def recover(self, request: Request | None = None) -> Outcome:
        """Put what is held back where it came from, and go home."""
        return self._session(lambda run: self._work(run, None), request)

    def _looking(self, run: Run) -> Looking:
        if self._views[0] is not run.robot:  # a tool has been attached
            self._views = run.robot, ViewPlanner(run.robot)
        return Looking(run, self._views[1])

    def _work(self, run: Run, job: Job | None) -> None:
        self.supervisor.free_hands(run.request.cancel)
        looking = self._looking(run)
        if isinstance(job, GoalsJob):
            self._reach(run, looking, job)
        else:
            Pursuit(run, looking, job).work()
            looking.go_back()

    def _reach(self, run: Run, looking: Looking, job: GoalsJob) -> None:
        """The sets first, and then the other goals."""
        sets = [SetPursuit(run, looking, job, number, goal) for number, goal in job.sets.items()]
        begun, fault = list[SetPursuit](), None
        try:
            looking.find(job.lacks)
            for each in sets:
                begun.append(each)
                each.work()
            if len(sets) < len(job.problem.goals):
                Pursuit(run, looking, job).work()
            looking.go_back()
        except Fault as error:
            fault = error
            raise
        finally:
            self._moved = sum(len(each.tally.arrived) for each in begun)
            self._left = [left for each in begun for left in each.left(fault)] + job.left(fault)
        if fault := verdict(self._left, job):
            raise fault

    def _session(self, work: Callable[[Run], None], request: Request | None) -> Outcome:
        if not self._busy.acquire(blocking=False):
            return Outcome(success=False, cause="busy", message="another request is running")
        try:
            self.mishaps, self._left, self._moved = [], [], 0
            cell, request = self.supervisor.cell, request or Request()
            parts = self.supervisor, self.planner, self.eyes, self._robot
            run = Run(*parts, request, RunLog(cell, None), self.mishaps)
            try:
                if request.speed is not None:
                    check_speed(request.speed)
                run.log = RunLog(cell, self.logs)
                work(run)
            except Fault as fault:
                return self._finish(run, fault)
            except Unresolved as error:
                return self._finish(run, Fault(error.cause, str(error)))
            except InputError as error:
                return self._finish(run, Fault("bad_request", str(error)))
            except KeyboardInterrupt:
                self._finish(run, Fault("cancelled", "the run was interrupted"))
                raise
            except Exception as error:
                self._finish(run, Fault("error", repr(error)))
                raise
            return self._finish(run, None)
        finally:
            self._busy.release()

    def _finish(self, run: Run, fault: Fault | None) -> Outcome:
        done = "; ".join(["done", *(f"left {each}" for each in self._left)])
        outcome = Outcome(
            success=fault is None,
            cause=fault.cause if fault else None,
            message=str(fault or done),
            retries=len(self.mishaps),
            log=str(run.log.folder or ""),
            moved=self._moved,
            left=tuple(self._left),
        )
        try:
            run.log.write(outcome)
        except InputError as error:
            return outcome.model_copy(update={"message": f"{outcome.message} ({error})"})
        return outcome
