"""The node publishes scenes while it names their objects, and a look waits for the names."""

from threading import Event
from types import SimpleNamespace

import pytest
from perceived import box, cell, found, world_of
from tamp_sampler_ros.msg import ObjectList
from test_perception_node import SMALL, Driver

from tamp_sampler_ros.execution.sight import look
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.camera.frame_folder import write_pose
from tamp_sampler_ros.perception.recognition.category_folder import add_example
from tamp_sampler_ros.perception.recognition.classifier import load_classifier
from tamp_sampler_ros.perception.recognition.cutouts import cut_out
from tamp_sampler_ros.perception.recognition.model_files import ModelUnavailable
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.simulation.robot import SimulatedRobot


def test_an_object_is_pending_and_then_named(ros, tmp_path):
    driver, lists = Driver(ros, 5), ros.collect(ObjectList, "objects", 10)
    cube = cut_out(driver.frame.color, driver.world.labels(SMALL) == 1)
    add_example(kinds := tmp_path / "kinds", "brick", cube)
    try:
        load_classifier(kinds)
    except ModelUnavailable as error:
        pytest.skip(str(error))
    write_pose(SMALL.world_T_camera, pose := tmp_path / "pose.yaml")
    ros.start("perception", tf=False, camera_pose=pose, categories=kinds)

    def said():
        things = (thing for each in list(lists) for thing in found(scene_from_msg(each)))
        return [*dict.fromkeys(thing.attributes["category"] for thing in things)]

    driver.until(lambda: set(said()) - {"pending"}, "a category")
    assert said() == ["pending", "brick"]


def test_a_look_waits_for_the_names_past_its_timeout():
    robot = SimulatedRobot(world_of())
    supervisor = Supervisor(cell(), robot)
    named_at = robot.now() + supervisor.settings.look_timeout + 0.5

    def latest():
        category = "cup" if robot.now() > named_at else "pending"
        scene = Scene(objects=(box("a", 0.4, 0, attributes={"category": category}),))
        return SimpleNamespace(scene=scene, stamp=robot.now(), trusted=True)

    assert (
        look(SimpleNamespace(latest=latest), supervisor, Event()).scene.find("a").category == "cup"
    )
