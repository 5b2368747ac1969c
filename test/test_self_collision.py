"""Only links that always touch go unchecked, and `init` finds a home at which no others do."""

import numpy as np
import pytest
from crane import URDF, crane, crane_file, joint, link, urdf
from replay import replay
from replay_world import World
from scenes import box, pad

from tamp_sampler_ros.model.cell_file import RobotEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.drafting import draft_cell

FOLDED = {"elbow": 2.9, "nod": 0.9}  # the hand is in the hub or the mast
WITH_A_SHELF = urdf(extra=link("shelf", "0.3 0.3 0.04") + joint("shelf", "foot", "shelf", "0 0 1"))
"""At all zeros the hand is in the shelf."""


def state(name, **values):
    joints = "".join(f'<joint name="{key}" value="{value}"/>' for key, value in values.items())
    return f'<robot><group_state name="{name}" group="arm">{joints}</group_state></robot>'


def test_a_home_that_collides_is_refused_and_hides_nothing_from_the_checker(tmp_path):
    cell = crane(tmp_path, WITH_A_SHELF, home={})
    with pytest.raises(InputError, match=r"home: .*shelf.* collide there"):
        Planner(cell)
    with pytest.raises(AssertionError, match="shelf"):
        World(cell, Problem.model_construct(objects=()), {}).follow([cell.home, cell.home + 1e-3])


def test_links_that_always_touch_are_exempt(tmp_path):
    balls = [
        f'<link name="{name}"><collision><geometry><sphere radius="0.02"/></geometry></collision>'
        f"</link>{joint(name, parent, name, xyz)}"
        for name, parent, xyz in (("ball", "pitch", "0 0 0"), ("socket", "boom", "0 0 0.35"))
    ]
    cell = crane(tmp_path, urdf(extra="".join(balls)))
    task = Problem(objects=(), goals=[{"joints": {"nod": -1.0, "twist": 1.0}}])
    replay(cell, task, Planner(cell).plan(task))


def test_what_is_mounted_beside_a_joint_is_checked_against_its_other_side(tmp_path):
    camera = link("camera", "0.04 0.04 0.04") + joint("camera", "mast", "camera", "0.16 0 0.26")
    planner = Planner(crane(tmp_path, urdf(extra=camera)))
    plan = planner.plan(Problem(objects=(), goals=[{"joints": {"elbow": 2.2}}]), timeout=0.3)
    assert not plan.solved
    assert set(plan.failure.pair) == {"boom", "camera"}


@pytest.mark.parametrize(
    ("text", "srdf"),
    [(WITH_A_SHELF, None), (URDF, state("home", **FOLDED))],
    ids=["zeros collide", "the named state collides"],
)
def test_init_finds_a_free_home_from_which_the_arm_works(tmp_path, text, srdf):
    crane_file(tmp_path, text, srdf)
    entry = RobotEntry(
        urdf=str(tmp_path / "crane.urdf"), srdf=srdf and str(tmp_path / "crane.srdf")
    )
    cell = Cell(draft_cell(entry))
    tcp = cell.tcp_pose("arm", cell.home)
    assert (tcp[:3, :3] @ cell.arms["arm"].approach)[2] < -0.95
    assert np.all(tcp[:3, 3] > (0.25, -0.05, 0.2))
    table = box("table", 0.5, 0, (0.5, 0.9, 0.04), -0.04, fixed=True)
    things = [table, box("cube", 0.42, 0.2), pad("mat", 0.42, -0.2)]
    task = Problem(objects=things, goals=[{"place": "cube", "onto": "mat"}])
    replay(cell, task, Planner(cell).plan(task))
