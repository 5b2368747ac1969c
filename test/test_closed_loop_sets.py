"""The closed loop on sets and descriptions, with eyes that see only the top of a heap."""

from itertools import count
from types import SimpleNamespace

import pytest
from simulated import TABLE, load_cell
from test_goal_references import BIN, EMPTY_THE_BIN, PLATE, TRAY, cube, problem

from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Request
from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.loop.tally import Tally
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.geometry.stacking.heaps import heap
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.world import World

LOW, HIGH = cube("low", 0.3, 0.2, 0.005, color="red"), cube("high", 0.3, 0.2, 0.045, color="green")


class Forgetful:
    """Lists nothing that is covered, and gives each loose object a new id whenever it `forgets`."""

    def __init__(self, robot, eye):
        self.robot, self.eye, self.sight = robot, eye, None
        self._eras, self._era = count(1), 0

    def forget(self):
        self._era = next(self._eras)

    def latest(self):
        if self.sight is None or self.robot.now() > self.sight.stamp + 0.25:
            things = self.robot.world.true_scene().objects
            loose = [o for o in things if o.movable and not o.held_by]
            listed = tuple(
                o.model_copy(update={"id": f"{o.id}_{self._era}"}) if o.movable else o
                for o in things
                if not (o.shape == "box" and o.movable and heap(o, loose))
            )
            self.sight = SimpleNamespace(
                scene=Scene(objects=listed),
                stamp=self.robot.now(),
                trusted=True,
                world_T_camera=from_xyz_rpy(self.eye),
            )
        return self.sight


def run(things, *goals, eye=(0.35, 0.2, 1.0), meddle=lambda world, activity: None):
    robot = SimulatedRobot(World(load_cell(), Scene(objects=(TABLE, BIN, TRAY, *things))))
    eyes = Forgetful(robot, eye)
    loop = ClosedLoop(Supervisor(load_cell(), robot), planner_for(CELL), eyes)

    def report(activity, _):
        if activity == "going home" and any(goal.get("every") for goal in goals):
            eyes.forget()
        meddle(robot.world, activity)

    outcome = loop.run(GoalsJob(problem(*goals).goals), Request(speed=1.0, report=report))
    loose = [thing for thing in robot.world.true_scene().objects if thing.movable]
    return outcome, sorted(thing.id for thing in heap(TRAY, loose)), robot.world


def test_a_bin_is_emptied_of_what_was_covered_too_and_what_cannot_be_taken_is_named():
    wide = cube("wide", 0.46, 0.2, 0.005, edge=0.1, color="blue")
    outcome, in_tray, world = run((LOW, HIGH, wide), EMPTY_THE_BIN)
    assert (in_tray, outcome.moved, world.hits) == (["high", "low"], 2, set())
    assert (outcome.success, outcome.cause) == (False, "no_plan")
    assert [(each.called, each.cause) for each in outcome.left] == [("the blue box", "no_grasp")]


def test_an_object_that_falls_on_the_way_is_fetched_and_counted_once():
    fallen = []

    def knock(world, activity):
        if activity.startswith("carrying") and not fallen:
            fallen.append(world.put("low", from_xyz_rpy((0.0, 0.1, 0.02))))

    outcome, in_tray, _ = run((LOW,), EMPTY_THE_BIN, meddle=knock)
    assert (outcome.success, outcome.moved, outcome.retries, in_tray) == (True, 1, 1, ["low"])


@pytest.mark.parametrize("optional", [False, True])
def test_a_bin_is_not_called_empty_unless_its_floor_is_seen(optional):
    outcome, *_ = run((), EMPTY_THE_BIN | {"optional": optional}, eye=(1.5, 0.2, 0.4))
    assert (outcome.success, outcome.cause) == (
        (True, None) if optional else (False, "unconfirmed")
    )
    (left,) = outcome.left
    assert (left.cause, left.called) == ("unseen", "the floor of the bin")
    assert left.xyz[0] > 0.45  # behind the wall that is nearest to the camera


def test_a_description_needs_no_id_and_an_optional_goal_is_left():
    things = (
        PLATE,
        cube("a", 0.0, 0.1, color="red"),
        cube("far", 0.75, -0.85, 0, 0.1, color="green"),
    )
    goal = {"place": {"color": "red"}, "onto": {"category": "plate"}}
    outcome, _, world = run(
        things, {"place": {"color": "green"}, "into": "tray", "optional": True}, goal
    )
    assert (outcome.success, [(e.goal, e.cause) for e in outcome.left]) == (True, [(0, "no_grasp")])
    assert [thing.id for thing in heap(PLATE, world.true_scene().objects)] == ["a"]


@pytest.mark.parametrize("every", [False, True])
def test_a_description_that_fits_nothing_lists_what_is_there(every):
    outcome, *_ = run((LOW,), {"place": {"color": "rde"}, "every": every, "into": "tray"})
    assert outcome.cause == "no_match"
    assert "the red box at [0.30, 0.20," in outcome.message


def test_an_object_that_is_not_seen_to_arrive_is_missing_until_it_turns_up():
    tally, at_tray = Tally(), LOW.moved(from_xyz_rpy((-0.35, 0.4, 0.025)))
    tally.taking([BIN, TRAY, LOW], [LOW])
    tally.let_go(at_tray)
    tally.update([BIN, TRAY, at_tray], {"low"}, BIN, TRAY)  # listed, but only from memory
    tally.give_up_on_released()
    assert (tally.arrived, tally.missing) == ([], [at_tray])
    beside = cube("new", -0.1, 0.4, color="red")
    tally.update([BIN, TRAY, beside], (), BIN, TRAY)
    assert (tally.missing, tally.strays) == ([], [beside])


def test_an_object_stays_counted_when_it_is_covered_but_not_when_it_falls_out():
    tally, at_tray = Tally(), LOW.moved(from_xyz_rpy((-0.35, 0.4, 0.025)), id="other")
    tally.taking([BIN, TRAY, LOW], [LOW])
    tally.let_go(at_tray.model_copy(update={"id": "low"}))
    for things in ([at_tray], [at_tray], []):
        tally.update([BIN, TRAY, *things], (), BIN, TRAY)
        assert len(tally.arrived) == 1
    tally.update([BIN, TRAY, cube("new", -0.1, 0.4, color="red")], (), BIN, TRAY)
    assert (len(tally.arrived), len(tally.strays)) == (0, 1)


def test_a_description_is_resolved_again_only_until_a_plan_has_run():
    job = GoalsJob(problem({"place": {"color": "red"}, "into": "tray"}).goals)
    glimpse, whole = cube("corner", 0.3, 0.2, 0, 0.01, color="red"), LOW
    for thing in (glimpse, whole):
        assert job.next(Scene(objects=(TRAY, thing))).goals[0].place == thing.id
    job.carried_out(Scene(objects=(TRAY, whole)))
    with pytest.raises(Fault, match="no longer in sight"):
        job.next(Scene(objects=(TRAY, glimpse)))
