"""Controllers files, as makers and MoveIt's Setup Assistant write them."""

import pytest
from crane import crane

from tamp_sampler_ros.ros.control.controllers import read_controllers

TYPE = "type: joint_trajectory_controller/JointTrajectoryController"
JOINTS = "joints: [swing, lean, elbow, twist, nod, spin]"
MANAGER = f"controller_manager: {{ros__parameters: {{arm: {{{TYPE}}}}}}}"
ARM = f"arm: {{ros__parameters: {{{JOINTS}}}}}"
MOVEIT = f"""moveit_simple_controller_manager:
  controller_names: [arm]
  arm:
    type: FollowJointTrajectory
    {JOINTS}
"""
FILES = {
    "wildcards": f"/**/{MANAGER}\n/**/{ARM}",
    "a namespace": f"/cell/{MANAGER}\n/cell/{ARM}",
    "a nested namespace": f"cell:\n  {MANAGER}\n  {ARM}",
    "a wildcard twice": f"/**:\n  {MANAGER}\n/**:\n  {ARM}",
    "its own type": f"arm: {{ros__parameters: {{{TYPE}, {JOINTS}}}}}",
    "no action_ns": MOVEIT,
    "keys twice": MOVEIT + 2 * "    action_ns: follow_joint_trajectory\n",
}


def addresses(folder, text):
    (folder / "controllers.yaml").write_text(text)
    found = read_controllers(crane(folder), str(folder / "controllers.yaml"))
    return [controller.address for controller in found.trajectories]


@pytest.mark.parametrize("name", FILES)
def test_each_way_of_writing_gives_the_same_action(tmp_path, name):
    assert addresses(tmp_path, FILES[name]) == ["arm/follow_joint_trajectory"]


def test_controllers_of_several_namespaces_keep_theirs(tmp_path):
    halves = {"base": "swing, lean, elbow", "wrist": "twist, nod, spin"}
    own = (f"/{space}/arm: {{ros__parameters: {{joints: [{j}]}}}}" for space, j in halves.items())
    assert addresses(tmp_path, "\n".join([f"/**/{MANAGER}", *own])) == [
        f"/{space}/arm/follow_joint_trajectory" for space in halves
    ]
