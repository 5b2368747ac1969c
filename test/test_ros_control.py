"""Stops on ros2_control's own trajectory controller, with hardware that echoes its commands."""

import time
from threading import Event

import numpy as np
import pytest
from sensor_msgs.msg import JointState
from simulated import load_cell

from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.execution.trajectory import part, straight
from tamp_sampler_ros.execution.transport import Measurement
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.control.transport import RobotSettings, RosTransport
from tamp_sampler_ros.ros.joint_states import QOS
from tamp_sampler_ros.ros.node import to_seconds

pytestmark = [
    pytest.mark.full_ros("control_msgs"),
    pytest.mark.ros_packages(
        "dual_arm_panda_moveit_config",
        "controller_manager",
        "joint_state_broadcaster",
        "joint_trajectory_controller",
        "gripper_controllers",
        "parallel_gripper_controller",
    ),
]
CELL = load_cell()
TURNED = "left_panda_joint1", "right_panda_joint1"
WAY, SECONDS, SPEED = 0.5, 0.8, 0.2
FASTEST = 1.875 * WAY / SECONDS * SPEED


@pytest.fixture(scope="module")
def states(shared_ros):
    from ros_hardware import facing_pandas, start_hardware

    start_hardware(shared_ros, facing_pandas(shared_ros.folder))
    return shared_ros.collect(JointState, "joint_states", QOS)


class Lying(RosTransport):
    """A quarter of the way, `spoil` takes over the readings for a second."""

    spoil, origin, began, sent = None, 0.0, None, 0

    def measure(self):
        true = super().measure()
        if self.spoil and not self.began and abs(true.q[0] - self.origin) > WAY / 4:
            self.began = self.now(), true.q
        if self.began and self.now() < self.began[0] + 1:
            return Measurement(self.spoil(self.began[1]), true.stamps)
        return true

    def follow(self, move, start):
        super().follow(move, start)
        self.sent += 1


@pytest.fixture(params=["topics", "actions"])
def turn(request, shared_ros, states):
    """A supervisor, and a problem and plan that turn both arms. The time limits are wide."""
    settings = RobotSettings(interface=request.param, start_delay=0.3, stale_after=1.0)
    transport = Lying(shared_ros.node, CELL, settings)
    wait_until(lambda: not any("arm" in name for name in transport.unreachable()), "the arms")
    supervisor = Supervisor(CELL, transport, settings)
    start = supervisor.measure()
    q, transport.origin = np.array([start[name] for name in TURNED]), start[TURNED[0]]
    move = straight(TURNED, q, q - np.copysign(WAY, q), SECONDS)
    states.clear()
    problem = Problem(objects=(), start=start, goals=[{"joints": start}])
    return supervisor, problem, Plan(solved=True, steps=[move])


def turned(states):
    """The first joint's commanded positions, after a check that none is a step."""
    stamps = np.array([to_seconds(state.header.stamp) for state in list(states)])
    q = np.array([s.position[s.name.index(TURNED[0])] for s in list(states)[: len(stamps)]])
    # A control loop that is late catches up in its next cycle.
    assert (abs(q[2:-1] - q[1:-2]) <= 2 * FASTEST * (stamps[3:] - stamps[:-3]) + 0.002).all()
    return q


def test_zeros_stop_the_arms_without_a_step(turn, states):
    supervisor, problem, plan = turn
    supervisor.transport.spoil = np.zeros_like
    with pytest.raises(Fault, match="off its path"):
        supervisor.run(problem, plan, SPEED, Event())
    assert WAY / 4 < np.ptp(turned(states)) < 0.75 * WAY


def test_a_run_goes_on_after_readings_that_stood_still(turn, states):
    supervisor, problem, plan = turn
    supervisor.transport.spoil = np.copy
    supervisor.run(problem, plan, SPEED)
    assert supervisor.transport.sent >= 3
    assert np.ptp(turned(states)) == pytest.approx(WAY, abs=0.001)


def test_a_halt_holds_the_arms_where_they_are(turn, states):
    supervisor, problem, _ = turn
    transport, q = supervisor.transport, CELL.configuration(problem.start)
    move = straight(CELL.joints, q, q + 0.2 * np.isin(CELL.joints, TURNED), 20.0)
    transport.follow(part(move, transport.joints), transport.now() + 0.3)
    wait_until(lambda: transport.measure().q[0] > q[0] + 0.005, "the arms to move")
    transport.halt()
    time.sleep(1.0)
    held = transport.measure().q[0]
    time.sleep(1.0)
    assert turned(states)[-1] == pytest.approx(held, abs=1e-5)
    assert held < q[0] + 0.05
