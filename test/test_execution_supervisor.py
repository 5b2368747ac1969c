"""The supervisor against MuJoCo, with each fault that does not depend on the transport."""

from threading import Event

import numpy as np
import pytest
from simulated import BAR, GOAL, TABLE, handover, load_cell

from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.execution.transport import Measurement
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, shove
from tamp_sampler_ros.simulation.world import World

CARRY, TAKE_OVER, GIVE = 3, 6, 7  # steps of the handover


class Bench(SimulatedRobot):
    """Records the commands, and does something a while into a step of the plan."""

    def __init__(self, cell=None, start=None, memory=None, **settings):
        self.problem, self.plan = handover()
        super().__init__(World(cell or load_cell(), self.problem, start))
        settings = ExecutionSettings(**{"speed": 1.0} | settings)
        self.supervisor = Supervisor(self.world.cell, self, settings, memory)
        self.cancel, self.moves, self.grips, self.steps = Event(), [], [], []
        self.happened = None

    def follow(self, move, start):
        self.moves.append((self.world.time, move, start))
        super().follow(move, start)

    def grip(self, arm, position, force):
        self.grips.append((self.world.time, arm, position, force))
        super().grip(arm, position, force)

    def run(self, step=None, delay=0.0, event=None):
        def due():
            begun = step is not None and len(self.steps) > step
            if begun and self.happened is None and self.world.time >= self.steps[step] + delay:
                self.happened = self.world.time
                event()

        def report(*_):
            self.steps.append(self.world.time)
            due()

        self.observers = [due]
        self.supervisor.run(self.problem, self.plan, cancel=self.cancel, report=report)

    def fails(self, *args):
        """Run into a fault, and check what must hold after every one."""
        with pytest.raises(Fault) as raised:
            self.run(*args)
        self.world.step(0.1)
        arms = [self.world.cell.index[name] for name in self.joints]
        assert abs(self.world.velocity[arms]).max() < 0.01
        assert not self.world.hits
        return raised.value

    def opened_since(self):
        return [arm for time, arm, _, force in self.grips if time >= self.happened and not force]


def test_a_handover_ends_where_it_was_planned():
    bench = Bench()
    bench.run()
    bar = bench.world.true_scene().find("bar")
    assert np.allclose(bar.xyz, GOAL, atol=0.003)
    assert np.allclose(bench.supervisor.scene.find("bar").xyz, bar.xyz, atol=0.003)
    assert bar.held_by is None
    assert not bench.world.hits
    assert not bench.supervisor.hands.held


def test_moves_are_slow_by_default_and_start_together_from_the_measured_state():
    bench = Bench(start={"left_panda_joint1": 0.008}, speed=ExecutionSettings().speed)
    bench.plan = Plan(solved=True, steps=bench.plan.steps[:1])
    bench.run()
    [(sent, move, start)], planned = bench.moves, bench.plan.steps[0]
    assert start > sent
    assert set(move.joints) == set(bench.joints)
    assert move.times[-1] == pytest.approx(5 * planned.times[-1])
    assert move.positions[0, 0] == pytest.approx(0.008, abs=1e-4)
    assert np.allclose(move.positions[-1], planned.positions[-1])


@pytest.mark.parametrize(
    ("defect", "delay", "cause"),
    [
        ("abort", 0.4, "controller_failed"),
        ("deaf", 0.0, "tracking_error"),
        ("short", 0.0, "tracking_error"),
        ("silent", 0.2, "stale_joint_states"),
    ],
)
def test_a_failing_arm_stops_the_run_and_nothing_is_let_go(defect, delay, cause):
    bench = Bench(pause_timeout=1.0)
    fault = bench.fails(CARRY, delay, lambda: bench.spoil("left", defect))
    assert fault.cause == cause
    assert "left" in str(fault)
    assert bench.world.holders() == {"bar": {"left"}}
    assert not bench.opened_since()


@pytest.mark.parametrize(("tolerance", "words"), [(0.005, "hand is 5 mm off"), (0.05, "short of")])
def test_joints_within_their_tolerance_may_not_take_a_hand_off_its_path(tolerance, words):
    bench = Bench(hand_tolerance=tolerance, pause_timeout=1.0)
    assert words in str(bench.fails(0, 0.0, lambda: bench.spoil("left", "short")))


def test_a_handover_succeeds_with_one_arm_at_half_speed():
    bench = Bench()
    bench.run(0, 0.0, lambda: bench.spoil("left", "lag"))
    assert np.allclose(bench.world.true_scene().find("bar").xyz, GOAL, atol=0.003)
    assert not bench.world.hits


def test_an_arm_that_runs_a_little_late_is_on_its_path():
    bench = Bench()
    follow = bench.follow
    bench.follow = lambda move, start: follow(move, start + 0.07)
    bench.plan = Plan(solved=True, steps=bench.plan.steps[:2])
    bench.run()
    assert np.allclose(bench.world.q[:7], bench.plan.steps[1].positions[-1, :7], atol=0.005)


def test_cancel_brakes_at_once_on_the_path_and_within_limits():
    bench = Bench()
    assert bench.fails(0, 0.5, bench.cancel.set).cause == "cancelled"
    (_, move, _), (sent, stop, _) = bench.moves
    assert sent - bench.happened < 0.001
    assert abs(stop.velocities[0]).max() > 0.5
    assert abs(stop.accelerations).max() <= 5.01
    way = move.positions[-1] - move.positions[0]
    share = (stop.positions[-1] - move.positions[0]) @ way / (way @ way)
    assert share < 0.95
    assert np.allclose(bench.world.q[:7], (move.positions[0] + share * way)[:7], atol=1e-3)


def test_ctrl_c_brakes_too():
    def interrupt():
        raise KeyboardInterrupt

    bench = Bench()
    with pytest.raises(KeyboardInterrupt):
        bench.run(0, 0.5, interrupt)
    assert len(bench.moves) == 2
    assert abs(bench.world.velocity).max() < 0.01


def test_a_clock_that_jumps_back_stops_the_arms():
    bench = Bench()
    fault = bench.fails(CARRY, 0.4, lambda: setattr(bench, "clock_offset", -100.0))
    assert fault.cause == "clock"
    assert bench.world.holders() == {"bar": {"left"}}


def test_a_clock_that_stands_still_does_not_hang_the_run():
    bench = Bench(clock_patience=1.5)
    with pytest.raises(Fault, match=r"stood still for 1\.5 s"):
        bench.run(0, 0.0, lambda: setattr(bench, "wait", lambda _: None))


@pytest.mark.parametrize(("defect", "words"), [("jam", "stalled"), ("hunt", "still moving")])
def test_the_giver_keeps_hold_while_the_takers_grasp_is_not_confirmed(defect, words):
    bench = Bench(grip_timeout=1.5)
    fault = bench.fails(TAKE_OVER, 0.0, lambda: bench.spoil("right", defect))
    assert fault.cause == "gripper_stalled"
    assert words in str(fault)
    assert not bench.opened_since()
    assert bench.world.holders() == {"bar": {"left"}}
    bench.mend()
    bench.supervisor.free_hands()
    assert bench.opened_since() == ["right"]


def test_a_giver_that_cannot_open_is_not_pulled_away():
    bench = Bench(grip_timeout=1.5)
    assert bench.fails(GIVE, 0.0, lambda: bench.spoil("left", "jam")).cause == "gripper_stalled"
    assert bench.world.holders() == {"bar": {"left", "right"}}


def test_after_a_cancel_with_both_hands_on_the_object_only_the_giver_opens():
    bench = Bench()
    bench.fails(GIVE, 0.0, bench.cancel.set)
    assert bench.world.holders() == {"bar": {"left", "right"}}
    bench.supervisor.free_hands()
    assert bench.world.holders() == {"bar": {"right"}}


def test_a_taker_is_not_opened_if_the_giver_lets_go_before_the_grasp_is_confirmed(tmp_path):
    bench = Bench(memory=tmp_path / "hands.yaml", grip_timeout=1.0)
    fault = bench.fails(TAKE_OVER, 0.4, lambda: bench.world.grip("left", 0.04, seconds=0.02))
    assert fault.cause == "dropped"
    bench.world.step(0.3)
    bench.supervisor.measure()
    again = Supervisor(bench.world.cell, bench, bench.supervisor.settings, tmp_path / "hands.yaml")
    with pytest.raises(Fault, match="right gripper does not shut"):
        again.free_hands()
    with pytest.raises(Fault, match="right hand may still have bar"):
        again.run(bench.problem.model_copy(update={"start": again.measure()}), Plan(solved=True))
    assert bench.world.holders() == {"bar": {"right"}}
    bench.world.grip("right", 0.04)  # as someone at the pendant would
    bench.world.step(1.0)
    again.free_hands()


def test_an_interlock_brakes_the_arms():
    def trip():
        raise Fault("no_watchdog", "it is gone")

    bench = Bench()
    fault = bench.fails(0, 0.5, lambda: setattr(bench.supervisor, "interlock", trip))
    assert fault.cause == "no_watchdog"
    assert len(bench.moves) == 2


def test_no_plan_moves_a_hand_that_may_have_something_between_its_fingers():
    bench = Bench()
    bench.fails(2, 0.1, bench.cancel.set)
    bench.world.step(0.5)
    start, empty = bench.supervisor.measure(), Plan(solved=True)
    with pytest.raises(Fault, match="recover first"):
        bench.supervisor.run(bench.problem.model_copy(update={"start": start}), empty)


def test_closing_on_nothing_is_noticed():
    bench = Bench()
    assert (
        bench.fails(1, 0.0, lambda: shove(bench.world, "bar", (0.2, 0, 0))).cause == "empty_grasp"
    )
    assert not bench.supervisor.hands.held


def test_a_dropped_object_is_noticed_and_then_forgotten():
    bench = Bench()
    fault = bench.fails(CARRY + 1, 0.3, lambda: knock(bench.world, "left"))
    assert fault.cause == "dropped"
    assert bench.moves[-1][0] - bench.happened < 0.1
    bench.supervisor.measure()
    hands, q = bench.supervisor.hands, bench.world.q
    assert not hands.held
    lingering = Scene(objects=(TABLE, BAR.moved(bench.world.cell.tcp_pose("left", q))))
    assert hands.into(lingering, q).objects == (TABLE,)


def test_a_glitch_of_the_fingers_reading_does_not_empty_a_hand():
    bench = Bench()
    bench.plan, measure = Plan(solved=True, steps=bench.plan.steps[: CARRY + 1]), bench.measure

    def glitch(readings):
        shut = iter([np.arange(16) != 7] * readings)
        bench.measure = lambda: Measurement(measure().q * next(shut, 1), measure().stamps)

    bench.run(CARRY, 0.3, lambda: glitch(1))
    glitch(5)
    bench.supervisor.measure()
    assert list(bench.supervisor.hands.held) == ["left"]


def test_a_restarted_supervisor_knows_what_is_held(tmp_path):
    bench = Bench(memory=tmp_path / "hands.yaml")
    bench.fails(CARRY, 0.4, bench.cancel.set)
    again = Supervisor(bench.world.cell, bench, memory=tmp_path / "hands.yaml")
    start = again.measure()
    bar = again.hands.into(bench.problem, again.monitor.q).find("bar")
    assert bar.held_by == "left"
    assert np.allclose(bar.xyz, bench.world.true_scene().find("bar").xyz, atol=0.002)
    opening = straight(("left_panda_finger_joint1",), np.array([0.02]), np.array([0.04]), 1.0)
    with pytest.raises(Fault, match="holds bar"):
        again.run(
            bench.problem.model_copy(update={"start": start}), Plan(solved=True, steps=[opening])
        )


@pytest.mark.parametrize(
    ("attributes", "settings", "force"),
    [
        ({}, {}, 15),
        ({"grip_force": 6}, {}, 6),
        ({"category": "egg"}, {"grip_forces": {"egg": 4}}, 4),
        ({"grip_force": 6}, {"grip_forces": {"bar": 30}}, 30),
    ],
)
def test_grip_force_is_chosen_for_each_object(attributes, settings, force):
    bench = Bench(**settings)
    objects = TABLE, BAR.model_copy(update={"attributes": attributes})
    bench.problem = bench.problem.model_copy(update={"objects": objects})
    bench.plan = Plan(solved=True, steps=bench.plan.steps[:CARRY])
    bench.run()
    assert -bench.world.data.actuator_force[7] / 2 == pytest.approx(force)


def needing(force, mass=None, **settings):
    """A bench whose plan ends with a grasp that needs this force."""
    bench = Bench(**settings)
    *moves, grasp = bench.plan.steps[:CARRY]
    bench.plan = Plan(solved=True, steps=(*moves, grasp.model_copy(update={"force": force})))
    objects = TABLE, BAR.model_copy(update={"mass": mass})
    bench.problem = bench.problem.model_copy(update={"objects": objects})
    return bench


@pytest.mark.parametrize(("settings", "force"), [({}, 40), ({"grip_force": 6}, 6)])
def test_the_plan_s_grip_force_is_used_unless_one_is_stated(settings, force):
    bench = needing(40.0, **settings)
    bench.run()
    assert {grip[3] for grip in bench.grips} == {force}


def test_a_stated_force_that_cannot_hold_a_known_mass_is_refused():
    bench = needing(40.0, mass=2.0, grip_force=6)
    with pytest.raises(Fault, match=r"needs a grip of 40\.0 N, and its limit is 6 N"):
        bench.run()
    assert not bench.moves


def test_a_changed_start_is_refused():
    bench = Bench(start={"right_panda_joint3": 0.05})
    with pytest.raises(Fault, match="right_panda_joint3") as raised:
        bench.run()
    assert raised.value.cause == "start_changed"
    assert not bench.moves


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda steps: steps[1:], "where it was before"),
        (lambda steps: (*steps[:2], *steps[3:]), "does not hold"),
        (lambda steps: (*steps[:3], steps[2]), "already holds"),
        (lambda steps: (Grip(action="grasp", arm="left", object="baz", position=0),), "'bar'"),
        (lambda steps: (steps[0].model_copy(update={"times": steps[0].times / 9}),), "faster"),
    ],
)
def test_a_plan_that_cannot_be_finished_is_not_begun(edit, words):
    bench = Bench()
    bench.plan = Plan(solved=True, steps=edit(bench.plan.steps))
    with pytest.raises(InputError, match=words):
        bench.run()
    assert not bench.moves + bench.grips


def base_turn(start, end):
    problem = Problem(objects=(), start={"left_base_yaw": start}, goals=[{"joints": {"a": 0}}])
    move = straight(("left_base_yaw",), np.array([start]), np.array([end]), 1.0)
    return problem, Plan(solved=True, steps=[move])


def test_a_base_without_a_controller_is_not_driven():
    bench = Bench(load_cell("mobile_pandas"))
    bench.problem, bench.plan = base_turn(0.0, 0.2)
    bench.joints = tuple(name for name in bench.joints if "base" not in name)
    with pytest.raises(Fault, match="left_base_yaw, which has no trajectory controller"):
        bench.run()


@pytest.mark.parametrize("planned", [7.0, 7.0 - 2 * np.pi])
def test_a_continuous_joint_does_not_unwind(planned):
    bench = Bench(load_cell("mobile_pandas"), {"left_base_yaw": 7.0})
    bench.problem, bench.plan = base_turn(planned, planned + 0.2)
    bench.run()
    assert bench.moves[0][1].positions[0, 2] == pytest.approx(7.0, abs=1e-3)
    assert bench.world.q[bench.world.cell.index["left_base_yaw"]] == pytest.approx(7.2, abs=1e-3)


def test_nan_is_no_measurement_and_a_hair_past_a_limit_is_on_it():
    bench = Bench()
    q, upper = bench.world.q, bench.world.cell.limits.upper[3]
    q[3] = upper + 0.001
    bench.measure = lambda: Measurement(q, np.full(len(q), bench.now()))
    assert bench.supervisor.measure()["left_panda_joint4"] == upper
    q[0] = np.nan
    bench.world.step(1.0)
    with pytest.raises(Fault, match="left_panda_joint1"):
        bench.supervisor.measure()
