"""Moving a set of objects: the safest grasp first, and another look after each."""

from collections.abc import Sequence
from itertools import chain

from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.loop.loads import grown
from tamp_sampler_ros.execution.loop.looking import FLOOR, Looking
from tamp_sampler_ros.execution.loop.run import MISHAPS, Run
from tamp_sampler_ros.execution.loop.tally import Tally, again, is_same
from tamp_sampler_ros.execution.outcome import Cause, Fault
from tamp_sampler_ros.execution.sight import Look
from tamp_sampler_ros.geometry.stacking.heaps import heap, is_hollow
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.goals import RELATIONS, Description, Place
from tamp_sampler_ros.model.plan import Left, Plan
from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.model.problem import MAX_GOALS, Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.naming import called, left_behind
from tamp_sampler_ros.planning.state import initial_state, surroundings
from tamp_sampler_ros.planning.task import references
from tamp_sampler_ros.planning.task.ranking import pick_risks
from tamp_sampler_ros.planning.task.references import Unresolved

Things = Sequence[SceneObject]
FUMBLES: tuple[Cause, ...] = ("empty_grasp", "dropped", "goal_missed")
"""The mishaps that count against one object, and not against the run."""
FUMBLES_PER_RETRY = 3  # of any objects in a row, for each of the setting `retries`
TRIED, UNSEEN = 2.0, 4.0  # risks: for each mishap with an object, and if it is only remembered
REMARKS = ("unrecognised",)
"""Causes for which something is named although it need not belong to the set."""


def _placing(thing: SceneObject, base: SceneObject, inside: bool) -> Place:
    """A set of one, so that room is left for more. It is optional, so that the planner gives up
    after a few tries and not only at its timeout."""
    where = {"into": base.id} if inside else {"onto": base.id}
    return Place.model_validate(
        {"place": {"id": thing.id}, "every": True, "optional": True} | where
    )


class SetPursuit:
    """For the goal of that `number` in a job. No id need last from one look to the next."""

    def __init__(self, run: Run, looking: Looking, job: GoalsJob, number: int, goal: Place) -> None:
        assert isinstance(goal.place, dict)
        self._run, self._job, self._number, self._goal = run, job, number, goal
        self._wanted: Description = goal.place
        self._field, self.tally = f"goals[{number}]", Tally()
        self._looking = looking
        self._anchors: dict[str, SceneObject] = {}
        """Under `into` or `onto`, and under `in` or `on`: what the first look found there."""
        self._to_do: Things = ()
        self._remarks: list[Left] = []
        self._refused: list[tuple[SceneObject, Left]] = []
        self._mishaps: list[tuple[SceneObject, Fault]] = []
        self._target: SceneObject | None = None
        self._fumbles = self._picks = 0
        self._new_view = self._pinned = False
        self._before: Things = ()
        """The objects, when the last was about to be taken."""

    @property
    def _role(self) -> str:
        return "into" if self._goal.into else "onto"

    @property
    def _source(self) -> SceneObject | None:
        return self._anchors.get("in") or self._anchors.get("on")

    def work(self) -> None:
        """Take what can be taken. What is `left` raises no Fault."""
        run, in_a_row, best, mend = self._run, 0, 0, False
        settings = run.supervisor.settings
        while True:
            try:
                if mend:
                    self._mend()
                mend, self._target = False, None
                if not self._advance():
                    return
            except Unresolved as error:
                self._remarks = [error.left(self._number, self._goal)]
                return
            except Fault as fault:
                if fault.cause not in MISHAPS:
                    raise
                if len(self.tally.arrived) > best:
                    in_a_row, best = 0, len(self.tally.arrived)
                if self._target and not mend:
                    self._mishaps.append((self._target, fault))
                carrying = fault.cause == "scene_changed" and run.supervisor.hands.held
                if self._target and not mend and fault.cause in FUMBLES:
                    self._fumbles += 1
                elif carrying and self._fumbles < FUMBLES_PER_RETRY * settings.retries:
                    self._fumbles += 1  # a part of the load that was hidden may have come into view
                elif (in_a_row := in_a_row + 1) > settings.retries:
                    raise Fault(fault.cause, f"{fault} (after {in_a_row - 1} retries)") from None
                mend = True
                run.get_over(fault)

    def left(self, fault: Fault | None = None) -> list[Left]:
        """As the last look has it. `fault` is what has ended the run, if anything has."""
        number, tally, found = self._number, self.tally, []
        released = [tally.released.thing] if tally.released else []
        for thing in self._to_do:
            if any(thing.id == other.id for other in released):
                continue
            mishaps = [each for other, each in self._mishaps if is_same(thing, other)]
            whys = chain(
                ((e.cause, e.reason) for other, e in self._refused if is_same(thing, other)),
                ((each.cause, str(each)) for each in (mishaps[-1:] if not fault else [fault])),
                [("not_tried", "too many other grasps in a row have failed")],
            )
            found.append(left_behind(number, thing, *next(whys)))
        lost = "it left the hand, and has not been seen since"
        found += [left_behind(number, o, "lost", lost) for o in (*tally.missing, *released)]
        return found + self._remarks

    def _anchor(self, things: Things) -> Place:
        """The goal with the present ids of its destination and of where its objects lie."""
        for role, old in self._anchors.items():
            if (now := again(old, things)) is None:
                raise Fault("goal_missed", f"{called(old)} is no longer in sight")
            self._anchors[role] = now
        if not self._anchors:
            found = {self._role: references.destination(self._goal, things, self._field)}
            for key in (key for key in RELATIONS if key in self._wanted):
                field = f"{self._field}.place.{key}"
                found[key] = references.the_one(self._wanted[key], key, things, field)
            self._anchors = found
        ids = {role: thing.id for role, thing in self._anchors.items()}
        base = {self._role: ids.pop(self._role)}
        return self._goal.model_copy(update=base | {"place": self._wanted | ids})

    def _survey(self) -> tuple[Look, Things]:
        """Look, and note what is still to do. Also gives what of the set is at its destination."""
        now, tally = self._looking.look(), self.tally
        whole = self._run.whole(now.scene)
        goal, taken = self._anchor(whole.objects), self._job.moved_by_others(whole)
        if (base := self._anchors[self._role]).id in taken:
            raise InputError(f"{self._field}.{self._role}: another goal moves {called(base)}")
        count = len(tally.arrived)
        tally.update(whole.objects, now.unseen, self._source, base)
        if len(tally.arrived) > count:
            self._fumbles = 0
        to_do, done = references.members(goal, whole.objects, taken, self._field)
        strays = (o for o in tally.strays if references.has_attributes(o, self._kind))
        self._to_do = list({thing.id: thing for thing in (*to_do, *strays)}.values())
        self._remarks = references.unrecognised(goal, self._number, whole.objects, taken)
        return now, done

    @property
    def _kind(self) -> Description:
        """What a member is like, wherever it has got to."""
        return {key: value for key, value in self._wanted.items() if key != "near"}

    def _advance(self) -> bool:
        """Look, and move one object or go to look. False if neither is of any use."""
        (now, done), looking = self._survey(), self._looking
        if self.tally.released:  # it may still have been rolling, or behind the arm
            self._run.pause()
            now, done = self._survey()
        while self.tally.released and looking.at_result([self.tally.released.thing], now):
            now, done = self._survey()
        self.tally.give_up_on_released()
        for thing in self._ranked(now):
            if "partly_out_of_view" in thing.attributes and looking.before_grasp(thing, now):
                return self._has_looked()
            problem = self._problem(thing, self._anchors[self._role], now.scene.objects)
            if (planned := looking.plan(problem)) is None:
                return self._has_looked()
            if not planned[1].left:
                if looking.before_grasp(thing, now):
                    return self._has_looked()
                self._before = self._run.whole(now.scene).objects
                self.tally.taking(self._before, self._to_do)
                self._move(thing, *planned)
                return True
            self._refused.append((thing, planned[1].left[0]))
        if self._refused and self._new_view:  # from which what had no plan may get one
            self._refused, self._new_view = [], False
            return True
        if self._looks_further(now):
            return self._has_looked()
        if self._refused and not self._pinned:
            self._refused, self._pinned = [], True
            return True
        if not (self._to_do or done or self._picks or references.is_by_place_alone(self._wanted)):
            things = self._run.whole(now.scene).objects
            raise references.none_fits(self._wanted, "place", things, f"{self._field}.place")
        return False

    def _has_looked(self) -> bool:
        self._new_view = True
        return True

    def _looks_further(self, now: Look) -> bool:
        """Go where more of the set could lie unseen, or else note that."""
        looking, source = self._looking, self._anchors.get("in")
        if (source is None or self.tally.missing) and looking.search(now):
            return True
        if any(looking.before_grasp(thing, now) for thing in self._to_do):
            return True
        if source is None or not len(gaps := looking.coverage.gaps(source, now)):
            return False
        if looking.at(FLOOR, now.scene.objects, gaps, f"into {called(source)}"):
            return True
        x, y, z = gaps[len(gaps) // 2].round(3).tolist()
        name, why = f"the floor of {called(source)}", "no camera has seen it bare there"
        remark = Left(goal=self._number, called=name, cause="unseen", reason=why, xyz=(x, y, z))
        self._remarks.append(remark)
        return False

    def _ranked(self, now: Look) -> list[SceneObject]:
        """The objects that are still worth a try, the safest first."""
        run, retries = self._run, self._run.supervisor.settings.retries
        if self._fumbles > FUMBLES_PER_RETRY * retries or self._picks >= MAX_GOALS:
            return []
        faults = {
            thing.id: [fault.cause for other, fault in self._mishaps if is_same(thing, other)]
            for thing in self._to_do
            if not any(is_same(thing, other) for other, _ in self._refused)
        }
        names = [n for n, each in faults.items() if sum(c in FUMBLES for c in each) <= retries]
        if len(names) < 2:
            return [now.scene.find(name) for name in names]
        base = self._anchors[self._role]
        goals = tuple(Place(place=name, onto=base.id) for name in names)
        problem = Problem.trusted(
            objects=now.scene.objects, goals=goals, start=run.supervisor.measure()
        )
        fixtures = surroundings(run.supervisor.cell.file)
        risks = pick_risks(initial_state(run.robot, problem, fixtures), names)
        names.sort(key=lambda n: risks[n] + TRIED * len(faults[n]) + UNSEEN * (n in now.unseen))
        return [now.scene.find(name) for name in names]

    def _problem(self, thing: SceneObject, base: SceneObject, objects: Things) -> Problem:
        """Nothing of the set is moved out of its way, since it would then be lost to the set."""
        inside = is_hollow(base) if base is self._source else self._role == "into"
        others = *self._to_do, *heap(self._anchors[self._role], objects)
        objects = references.staying(objects, {other.id for other in others})
        if self._pinned:  # what seems to lie on an estimate only has to stay clear of its way
            guessed = {o.id for o in others if o.shape == "surface" and o.id != thing.id}
            pin = {"fixed": True}
            objects = tuple(o.model_copy(update=pin) if o.id in guessed else o for o in objects)
        return Problem(objects=objects, goals=(_placing(thing, base, inside),))

    def _move(self, thing: SceneObject, problem: Problem, plan: Plan) -> None:
        run, self._target = self._run, thing
        self._picks += 1
        self._refused, self._new_view, self._pinned = [], False, False
        try:
            run.carry_out(problem, plan)
        except Fault as fault:
            if fault.cause == "dropped" or self._was_let_go(thing, problem):
                self.tally.let_go(run.supervisor.scene.find(thing.id))
            if fault.cause == "gripper_stalled" and run.stop and run.stop.is_grasping:
                # They met a neighbour. If they are stuck after all, opening them will tell.
                raise Fault("empty_grasp", str(fault)) from None
            raise
        finally:
            self._looking.moved()
        self.tally.let_go(run.supervisor.scene.find(thing.id))
        self._target = None
        self._fumbles += 1  # until it is seen to have arrived
        run.go_home(run.supervisor.scene)

    def _was_let_go(self, thing: SceneObject, problem: Problem) -> bool:
        """Whether a plan that was stopped had put its object down somewhere else."""
        listed = {other.id: other for other in self._run.supervisor.scene.objects}
        begun = any(listed.get(o.id) is o for o in problem.objects)
        return begun and not listed[thing.id].held_by and not is_same(thing, listed[thing.id])

    def _measure_load(self, now: Look) -> set[str]:
        """Have the hand know what has come up with its load. Gives the ids of those parts."""
        supervisor = self._run.supervisor
        loads = [thing for thing in now.scene.objects if thing.held_by]
        if len(loads) != 1 or not (found := grown(loads[0], now.scene.objects, self._before)):
            return set()
        (whole, parts), arm = found, loads[0].held_by or ""
        hold, load_T_whole = supervisor.hands.held[arm], invert(loads[0].pose) @ whole.pose
        thing = whole.moved(hold.thing.pose @ load_T_whole, held_by=hold.thing.held_by)
        in_hand = hold.in_hand.moved(hold.in_hand.pose @ load_T_whole)
        supervisor.hands.set(arm, hold.model_copy(update={"thing": thing, "in_hand": in_hand}))
        return parts

    def _mend(self) -> None:
        """What is in a hand goes on to its destination, or else back among the others."""
        run = self._run
        if not self._picks:  # whatever a hand holds is none of the set
            return run.recover()
        run.supervisor.free_hands(run.request.cancel)
        if not self._measure_load(run.look(aloud=False)):
            run.free_hands()
        for held in {hold.thing.id for hold in run.supervisor.hands.held.values()}:
            now = run.look()
            parts = self._measure_load(now)
            scene = run.supervisor.hands.into(now.scene, run.supervisor.monitor.q)
            objects = [o for o in run.way_out(scene) if parts.isdisjoint((o.id, o.hidden_by))]
            rest = [o for o in scene.objects if o.id in parts]  # which the monitor is to expect
            thing = scene.find(held)
            self._anchor(run.whole(scene).objects)
            for base in filter(None, (self._anchors[self._role], self._source)):
                problem, plan = run.search(self._problem(thing, base, objects))
                if plan.solved and not plan.left:
                    whole = problem.model_copy(update={"objects": (*problem.objects, *rest)})
                    return self._move(thing, whole, plan)
            if parts:
                run.free_hands()
                raise Fault("scene_changed", f"{called(thing)} is caught on its neighbours")
        return run.recover()


def verdict(left: Sequence[Left], job: GoalsJob) -> Fault | None:
    """Why a run with sets has failed, if something is left that is not optional."""
    goals = job.problem.goals
    owed = [e for e in left if e.cause not in REMARKS and not references.is_optional(goals[e.goal])]
    if not owed:
        return None
    first, more = owed[0], f"; and {len(owed) - 1} more" * (len(owed) > 1)
    causes: dict[str, Cause] = {cause: cause for cause in (*MISHAPS, "no_match", "ambiguous")}
    causes |= {"unseen": "unconfirmed", "lost": "unconfirmed", "not_tried": "goal_missed"}
    return Fault(causes.get(first.cause, "no_plan"), f"goals[{first.goal}]: left {first}{more}")
