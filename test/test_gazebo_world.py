"""The world that Gazebo is given, and what is made of its answers. Gazebo is not needed."""

import os
import pty
import termios
import threading
import xml.etree.ElementTree as ET
from math import radians

import numpy as np
import pinocchio as pin
import pytest
import yaml
from scipy.spatial.transform import Rotation
from simulated import BAR, TABLE, load_cell, reach
from typer.testing import CliRunner

from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert
from tamp_sampler_ros.simulation.gazebo.sdf import write_world
from tamp_sampler_ros.simulation.gazebo.topics import bridged as bridged_topics
from tamp_sampler_ros.simulation.gazebo.world import GazeboWorld
from tamp_sampler_ros.simulation.jogging import Jogger, pressed
from tamp_sampler_ros.simulation.scenarios.exercises import EXERCISES, arrange
from tamp_sampler_ros.simulation.scenarios.layout import Layout

LAYOUT = Layout(objects=(TABLE, BAR))


def numbers(element, path):
    return np.array(element.findtext(path, "0 0 0 0 0 0 1").split(), float)


def pose_of(element):
    values, pose = numbers(element, "pose"), np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_quat(values[3:]).as_matrix(), values[:3]
    return pose


class Puppet:
    """Poses an SDF world by SDF's rules, and lists the poses in the order of Gazebo's."""

    def __init__(self, folder, layout=LAYOUT):
        world = ET.parse(write_world(layout, folder)).find("world")
        self.models = [model for model in world.findall("model") if model.find("static") is None]
        self.values, self.heard = {}, None

    def links(self, model):
        rest = {link.get("name"): pose_of(link) for link in model.findall("link")}
        poses = dict(rest)
        for joint in model.findall("joint[axis]"):
            mimic, motion = joint.find("axis/mimic"), np.eye(4)
            value = self.values.get(joint.get("name") if mimic is None else mimic.get("joint"), 0)
            if joint.get("type") == "prismatic":
                motion[:3, 3] = value * numbers(joint, "axis/xyz")
            else:
                motion[:3, :3] = pin.exp3(value * numbers(joint, "axis/xyz"))
            parent, child = joint.findtext("parent"), joint.findtext("child")
            poses[child] = poses[parent] @ invert(rest[parent]) @ rest[child] @ motion
        return list(poses.values())

    def step(self, joints, set_points):
        self.heard = set_points
        poses = [*map(pose_of, self.models), *(p for m in self.models for p in self.links(m))]
        return np.array([(*p[:3, 3], *Rotation.from_matrix(p[:3, :3]).as_quat()) for p in poses])

    start = step

    def pose(self, world, q):
        self.values = dict(zip(world.twin.names, q - world.cell.home, strict=True))
        world.step(0.02)


@pytest.fixture
def posed(tmp_path):
    puppet = Puppet(tmp_path)
    return puppet, GazeboWorld(load_cell(), LAYOUT, puppet)


def test_joint_values_are_read_back_from_the_poses_of_links(posed):
    (puppet, world), cell, random = posed, load_cell(), np.random.default_rng(0)
    for _ in range(10):
        before, q = world.q, random.uniform(cell.limits.lower, cell.limits.upper)
        for share in (0.5, 1.0):  # no joint makes half a turn in one tick
            puppet.pose(world, before + share * (q - before))
        assert world.q == pytest.approx(q, abs=1e-9)
        hand = puppet.links(puppet.models[0])[7]
        assert hand == pytest.approx(cell.link_pose("left_panda_link7", q), abs=1e-9)


def test_efforts_carry_the_masses_of_the_sdf(posed):
    puppet, world = posed
    world.step(0.02)
    robot, efforts = puppet.models[0], puppet.heard[0, 2]

    def energy(name, value):
        puppet.values = {name: value}
        links = list(zip(robot.findall("link"), puppet.links(robot), strict=True))[1:]
        heights = [(pose @ pose_of(link.find("inertial")))[2, 3] for link, pose in links]
        return 9.81 * np.dot([numbers(link, "inertial/mass")[0] for link, _ in links], heights)

    slopes = [(energy(name, 1e-5) - energy(name, -1e-5)) / 2e-5 for name in world.twin.names[:7]]
    assert abs(efforts).max() > 10
    assert efforts[:7] == pytest.approx(slopes, abs=0.01)


def test_a_pinch_is_a_hold_with_the_given_force_and_a_touch_of_the_table_is_a_hit(posed):
    (puppet, world), cell = posed, load_cell()
    finger = cell.arms["left"].finger
    q = reach(cell, "left", cell.home, from_xyz_rpy(BAR.xyz, (np.pi, 0, -np.pi / 2)))
    puppet.pose(world, q)
    assert (world.true_scene().find("bar").held_by, world.hits) == (None, set())
    q[finger] = 0.0201
    world.grip("left", 0.0, force=15.0, seconds=0.01)
    puppet.pose(world, q)
    puppet.pose(world, q)
    assert (world.true_scene().find("bar").held_by, world.hits) == ("left", set())
    behind = q[finger] - cell.home[finger] - puppet.heard[-1, 0, finger]
    assert behind * world.twin.stiffness[finger] == pytest.approx(2 * 15.0)
    puppet.pose(world, reach(cell, "left", q, from_xyz_rpy((0.4, 0.3, 0.005), (np.pi, 0, -1.5))))
    assert ("left_panda_leftfinger", "table") in world.hits


def test_another_world_and_teleporting_are_refused(posed, tmp_path):
    puppet, world = posed
    with pytest.raises(InputError, match="another world"):
        GazeboWorld(load_cell(), arrange("stacking", 0), puppet)
    with pytest.raises(InputError, match="nothing is moved"):
        world.put("bar", np.eye(4))
    puppet.models.pop()
    with pytest.raises(InputError, match="taken from it"):
        world.step(0.02)


@pytest.mark.parametrize("task", EXERCISES)
def test_a_world_needs_nothing_from_elsewhere_and_attaches_nothing(task, tmp_path):
    folder = tmp_path / "a <b> & c"
    result = CliRunner().invoke(app, ["sdf", str(folder), "--task", task, "--seed", "3"])
    world = ET.parse(result.output.strip()).find("world")
    assert {uri.text for uri in world.iter("uri")} == set(map(str, folder.glob("*.stl")))
    assert {
        plugin.get("name").split("::")[-1]
        for plugin in world.iter("plugin")
        if "::" in plugin.get("name")
    } == {*("Physics", "SceneBroadcaster", "Sensors", "UserCommands", "JointTrajectoryController")}
    assert "bullet-featherstone" in world.findtext("plugin/engine/filename")
    things = [m for m in world.findall("model") if m.get("name").startswith("object")]
    layout = arrange(task, 3)
    for model, thing in zip(things, layout.objects[1:], strict=True):
        assert pose_of(model) == pytest.approx(thing.pose)
    ahead = pose_of(world.find("model[@name='camera']"))[:3, 0]
    assert ahead == pytest.approx(layout.camera.camera().world_T_camera[:3, 2])
    bridged = yaml.safe_load((folder / "bridge.yaml").read_text(encoding="utf-8"))
    topics = bridged_topics([""])
    assert [tuple(entry[key] for key in topics[0]._fields) for entry in bridged] == list(topics)


def test_jogging_goes_along_the_worlds_axes_and_a_wrong_key_changes_nothing():
    jogger, start = Jogger(), from_xyz_rpy((0.3, 0.1, 0.2), (np.pi, 0, 0.2))
    *_, end = jogger.targets(start, "ss3af1rq3" + "q" * 7)
    assert end == pytest.approx(from_xyz_rpy((0.32, 0.05, 0.152), (np.pi, 0, 0.2 + radians(212))))
    with pytest.raises(InputError, match="'x'"):
        jogger.targets(start, "1wx")
    assert jogger.targets(start, "w")[0][0, 3] == pytest.approx(0.25)


def test_keys_come_without_enter_and_the_terminal_is_restored():
    keyboard, line = pty.openpty()
    with open(line, encoding="utf-8") as terminal, open(keyboard, "wb", buffering=0):
        before, keys = termios.tcgetattr(terminal), []
        done = threading.Event()

        def hold_down():
            while not done.wait(0.01):
                os.write(keyboard, b"\n" if keys else b"w")

        typist = threading.Thread(target=hold_down)
        typist.start()
        for key in pressed(terminal):
            keys.append(key)
        done.set()
        typist.join()
        assert set(keys) == {"w"}
        assert termios.tcgetattr(terminal) == before
