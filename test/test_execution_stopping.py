"""What the arms are commanded when a run is stopped, slowed or lied to, at default settings."""

from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree
from simulated import load_cell
from trajectory_controller import CYCLE, ControlledRobot

from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.execution.trajectory import Curve, shifted, slowed, straight
from tamp_sampler_ros.model.plan import Move

CELL = load_cell()
ARMS = [joint for arm in CELL.arms.values() for joint in arm.joints]
BLENDS = pytest.mark.parametrize("from_set_point", [True, False])


@cache
def swing(seed=0, reach=0.7, both=True):
    """A curved move from home, as fast as the limits allow."""
    random, home = np.random.default_rng(seed), CELL.home[ARMS]
    way, bend = random.uniform(-reach, reach, (2, 14)) * np.repeat([1, both], 7)
    line = straight(tuple(CELL.joints[j] for j in ARMS), home, home + way - bend / 4, 1.0)
    move = shifted(line, 0 * bend, bend / 4, 0.6)
    velocity = (CELL.limits.velocity[ARMS] / abs(move.velocities).max(axis=0).clip(1e-9)).min()
    return slowed(move, 0.97 * min(velocity, np.sqrt(5 / abs(move.accelerations).max())))


def on_path(robot, move, arm):
    """For each cycle, the nearest time of the move and the set point there."""
    times = np.linspace(0, move.times[-1], 4000)
    path = Curve(move)(times)[:, [move.joints.index(CELL.joints[j]) for j in robot.columns[arm]]]
    rows = KDTree(path).query(robot.set_points(arm)[0])[1]
    return times[rows], path[rows]


def assert_safe(robot, move, step=0.003):
    """No step, no limit passed and no hand 5 mm off its path, also in the seconds after."""
    robot.scale(1.0)
    robot.wait(1.0)
    for arm, own in robot.columns.items():
        positions, velocities, accelerations = robot.set_points(arm)
        assert abs(np.diff(positions, axis=0) - velocities[1:] * CYCLE).max() < step
        assert (abs(velocities) <= 1.02 * CELL.limits.velocity[own]).all()
        assert (abs(accelerations) <= 1.1 * CELL.limits.acceleration[own]).all()
        assert abs(velocities[-100:]).max() < 1e-9
        nearest = on_path(robot, move, arm)[1]
        for row in np.linalg.norm(positions - nearest, axis=1).argsort()[-10:]:
            pair = np.tile(CELL.home, (2, 1))
            pair[:, own] = positions[row], nearest[row]
            here, there = (CELL.tcp_pose(arm, q)[:3, 3] for q in pair)
            assert np.linalg.norm(here - there) < 0.005


def stopped(robot, move, speed=None):
    """The cause for which the run ends. The arms are short of the goal, and stay where they are."""
    with pytest.raises(Fault) as raised:
        robot.run(move, speed=speed)
    robot.wait(0.05)
    q = robot.q
    assert_safe(robot, move)
    assert abs(robot.q - q).max() < 0.001
    assert abs(q[ARMS] - move.positions[-1]).max() > 0.01
    return raised.value.cause


def completed(robot, move, speed=None):
    robot.run(move, speed=speed)
    assert abs(robot.q[ARMS] - move.positions[-1]).max() < 0.005
    assert_safe(robot, move)


def lie(robot, begin, seconds, spoil):
    robot.at(begin, lambda: setattr(robot, "spoil", spoil))
    robot.at(begin + seconds, lambda: setattr(robot, "spoil", lambda q: q))


def stray(pose):
    """Every third reading is another publisher's."""
    turns = iter(range(10**6))
    return lambda q: q if next(turns) % 3 else pose.copy()


def frozen():
    first = {}
    return lambda q: first.setdefault("q", q).copy()


LIES = {
    "zeros": (0.1, lambda: np.zeros_like),
    "stray zeros": (60, lambda: stray(0 * CELL.home)),
    "stray start": (60, lambda: stray(CELL.home)),
    "nan": (60, lambda: lambda q: q * np.nan),
    "huge": (60, lambda: lambda q: q * 1e300),
    "offset": (60, lambda: lambda q: q + 0.03),
}


@pytest.mark.parametrize(("speed", "when"), [(None, 2.5), (1.0, 0.6)])
@pytest.mark.parametrize("kind", LIES)
def test_wrong_readings_stop_the_arms_on_their_path(kind, speed, when):
    robot, (seconds, spoil) = ControlledRobot(from_set_point=False, lag=0.02), LIES[kind]
    lie(robot, when, seconds, spoil())
    assert stopped(robot, swing(), speed) in ("tracking_error", "stale_joint_states")


@pytest.mark.parametrize("scaling", [1.0, 0.5])
@pytest.mark.parametrize("error", [0.1, -0.01])
def test_one_outlier_neither_stops_a_run_nor_bends_a_stop(error, scaling):
    for cancelled in (False, True):
        robot, errors, move = ControlledRobot(), iter([error]), swing(reach=0.3)
        robot.scale(scaling)
        lie(robot, 2.0, 1.0, lambda q, errors=errors: q + np.eye(16)[1] * next(errors, 0.0))
        if cancelled:
            robot.at(2.0, robot.cancel.set)
            assert stopped(robot, move) == "cancelled"
        else:
            completed(robot, move)


DRIVERS = {
    "plain": {},
    "clock ahead": {"ahead": 0.2},
    "clock behind": {"ahead": -0.2},
    "clock ahead, restamped": {"ahead": 0.2, "restamped": True},
    "5 Hz, restamped": {"interval": 0.2, "restamped": True},
}


@pytest.mark.parametrize(("scaling", "from_set_point"), [(1.0, False), (0.9, True), (0.4, False)])
@pytest.mark.parametrize("driver", DRIVERS)
def test_a_stop_does_not_step_the_set_point(driver, scaling, from_set_point):
    robot = ControlledRobot(from_set_point=from_set_point, **DRIVERS[driver])
    robot.scale(scaling)
    robot.at(1.8 / scaling, robot.cancel.set)
    assert stopped(robot, swing()) == "cancelled"


@BLENDS
@pytest.mark.parametrize("scaling", [1.0, 0.5])
@pytest.mark.parametrize("when", [0.3, 0.45, 0.6, 0.75])
def test_a_stop_from_full_speed_keeps_the_limits(when, scaling, from_set_point):
    robot = ControlledRobot(from_set_point=from_set_point)
    robot.scale(scaling)
    robot.at(0.25 + (when - 0.25) / scaling, robot.cancel.set)
    assert stopped(robot, swing(), 1.0) == "cancelled"


@pytest.mark.parametrize(("after", "from_set_point"), [(0.05, 0), (0.1, 1), (0.3, 0), (1.0, 1)])
@pytest.mark.parametrize("pause", [True, False])
def test_a_stop_is_right_whether_the_arms_or_only_their_readings_stand(
    pause, after, from_set_point
):
    robot = ControlledRobot(from_set_point=from_set_point)
    if pause:
        robot.at(2.5, lambda: robot.scale(0.0))
    else:
        lie(robot, 2.5, 60, frozen())
    robot.at(2.5 + after, robot.cancel.set)
    assert stopped(robot, swing()) == "cancelled"


@pytest.mark.parametrize("seconds", [0.1, 0.2, 1.5])
def test_a_run_goes_on_after_its_readings_have_stood_still(seconds):
    robot = ControlledRobot()
    lie(robot, 1.5, seconds, frozen())
    completed(robot, swing(reach=0.3))


def skew(robot, move):
    """The most seconds of the slowed move between the two arms, while both are under way."""
    left, right = (on_path(robot, move, arm)[0] for arm in robot.arms)
    inside = (np.minimum(left, right) > 0.15 * move.times[-1]) & (
        left + right < 1.7 * move.times[-1]
    )
    return abs(left - right)[inside].max() / robot.supervisor.settings.speed


@pytest.mark.parametrize(("arms", "from_set_point"), [((), True), (("left",), False)])
@pytest.mark.parametrize(
    "slider",
    [{0: 0.4}, {1.2: 0.2, 3.0: 1.0}, {1.5: 0.0, 3.0: 1.0}, {0: 0.0, 1.5: 1.0}],
    ids=str,
)
def test_a_slider_or_a_pause_is_normal_and_the_arms_stay_in_step(slider, arms, from_set_point):
    robot, move = ControlledRobot(from_set_point=from_set_point), swing(reach=0.3)
    for when, scaling in slider.items():
        robot.at(when, lambda scaling=scaling: robot.scale(scaling, *arms))
    completed(robot, move)
    assert skew(robot, move) < 0.35
    assert len(robot.sent) <= 9


def test_an_arm_that_has_yet_to_start_waits_for_a_slow_one():
    robot, names, home = ControlledRobot(), swing().joints, CELL.home[ARMS]
    turns = np.eye(14)[[0, 7]] * 0.2
    first, second = (Curve(straight(names, 0 * home, turn, 0.6)) for turn in turns)
    times = np.linspace(0, 1.2, 61)
    positions, velocities, accelerations = (
        first(times, n) + second(times - 0.6, n) for n in range(3)
    )
    move = Move(
        joints=names,
        times=times,
        positions=home + positions,
        velocities=velocities,
        accelerations=accelerations,
    )
    robot.scale(0.5, "left")
    completed(robot, move)
    left, right = (robot.set_points(arm)[0][:, 0] for arm in robot.arms)
    assert right[left < 0.19].max() < 0.01  # left to itself, it would be all but there


def test_progress_is_what_the_joints_show():
    robot, move, seen = ControlledRobot(), swing(reach=0.3), []
    robot.scale(0.5)

    def guard():
        seen.append((len(robot.arms["left"].log) - 1, robot.supervisor.progress.time))

    robot.run(move, guard=guard)
    rows, times = np.array(seen[40:-40]).T
    assert abs(on_path(robot, move, "left")[0][rows.astype(int)] - times).max() < 0.04


def test_a_pause_that_does_not_end_ends_the_run():
    robot = ControlledRobot()
    robot.at(2.0, lambda: robot.scale(0.0, "right"))
    assert stopped(robot, swing()) == "tracking_error"
    assert 32 < robot.time - robot.began < 36


def test_a_move_that_its_controller_has_dropped_is_not_sent_again():
    robot = ControlledRobot()
    robot.at(2.0, robot.arms["left"].hold)
    with pytest.raises(Fault, match=r"left_panda_joint.* has dropped its trajectory"):
        robot.run(swing())
    assert len(robot.sent) == 2


@pytest.mark.parametrize("scaling", [1.0, 0.5])
@pytest.mark.parametrize(("longer", "cancelled"), [(0.02, 0), (0.2, 0), (2.0, 0), (2.0, 1)])
def test_nothing_moves_again_after_someone_has_stopped_a_stalled_run(longer, scaling, cancelled):
    robot = ControlledRobot()
    robot.scale(scaling)
    watchdog = Supervisor(CELL, robot)

    def guard():
        if len(robot.sent) == 1 and robot.time > robot.began + 2.5 / scaling:
            robot.wait(0.3)
            robot.wait = interrupt
            with suppress(KeyboardInterrupt):  # so that the run wakes while the watchdog brakes
                watchdog.intervene(robot.sent[0][1], robot.began + robot.sent[0][0] + 0.1)
            del robot.wait
            robot.wait(longer)
            if cancelled:
                robot.cancel.set()

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(Fault) as raised:
        robot.run(swing(), guard=guard)
    assert raised.value.cause == ("cancelled" if cancelled else "interrupted")
    assert len(robot.sent) == 2
    assert_safe(robot, swing())


def test_a_stall_alone_stops_nothing():
    robot = ControlledRobot()
    stalls = iter([0.0] * 60 + [0.5])
    robot.run(swing(reach=0.3), guard=lambda: robot.wait(next(stalls, 0.0)))
    assert len(robot.sent) == 1


def test_readings_that_wrap_are_on_the_path():
    cell = load_cell("mobile_pandas")
    yaw, start = cell.index["left_base_yaw"], cell.configuration({"left_base_yaw": 3.0})
    robot = ControlledRobot(cell, start)
    robot.spoil = lambda q: q - 2 * np.pi * (q > np.pi) * (np.arange(len(q)) == yaw)
    robot.at(2.0, robot.cancel.set)
    with pytest.raises(Fault, match="cancelled"):
        robot.run(straight(("left_base_yaw",), start[[yaw]], start[[yaw]] + 0.4, 0.8), speed=0.25)
    positions = robot.set_points("left")[0][:, robot.columns["left"].index(yaw)]
    assert np.pi < positions[-1] < 3.35
    assert 0 <= np.diff(positions).min() + 1e-6 <= np.diff(positions).max() < 0.002


def test_a_hundred_runs_without_a_fault_have_no_stop():
    for seed in range(100):
        random = np.random.default_rng(seed)
        robot = ControlledRobot(
            from_set_point=bool(seed % 2),
            lag=random.uniform(0, 0.05),
            ahead=random.uniform(-0.04, 0.04),
            restamped=seed % 3 == 0,
            interval=random.choice([0.004, 0.008, 0.02, 0.033]),
            latency=(0.001, random.uniform(0.005, 0.04)),
            jitter=random.uniform(0, 0.03),
            noise=random.uniform(0, 1e-4),
            overruns=random.uniform(0, 3),
            seed=seed,
        )
        robot.run(swing(seed, 0.1, seed % 4 > 0), speed=None if seed % 3 else 0.6)
        assert len(robot.sent) == 1, seed
