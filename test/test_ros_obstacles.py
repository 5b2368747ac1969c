"""The planner node's scene feed, on real topics."""

import numpy as np

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.ros.nodes.scene_feed import SceneFeed

BOX = SceneObject(id="box", shape="box", size=(0.1,) * 3, xyz=(0.3, 0, 0.2))


def test_obstacles_need_no_frame_and_follow_their_own(ros):
    frame = np.eye(4)
    feed = SceneFeed(ros.node, lambda _: frame)
    topic = ros.node.create_publisher(msg.ObjectList, "obstacles", LATEST)
    topic.publish(scene_to_msg(Scene(objects=(BOX,))))
    told = wait_until(feed.obstacles, "the box")
    assert (told[0].fixed, feed.latest()) == (True, None)
    assert feed.obstacles() is told
    frame[2, 3] = 0.1
    assert np.allclose(feed.obstacles()[0].xyz, (0.3, 0, 0.3))


def test_a_scene_says_what_is_unseen_and_where_the_camera_is(ros):
    feed, camera = SceneFeed(ros.node, lambda _: np.eye(4)), from_xyz_rpy((1, 0, 1))
    message = scene_to_msg(Scene(objects=(BOX,)))
    message.unseen, message.camera = ["box"], [pose_to_msg(camera)]
    ros.node.create_publisher(msg.ObjectList, "objects", LATEST).publish(message)
    sight = wait_until(feed.latest, "the scene")
    assert sight.unseen == {"box"}
    assert np.allclose(sight.world_T_camera, camera)
