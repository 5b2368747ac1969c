"""Goals on surfaces, which come back from each look with another grid and perhaps another id."""

import numpy as np
import pytest
from simulated import TABLE
from surfaces import as_surface

from tamp_sampler_ros.execution.confirmation import require_seated
from tamp_sampler_ros.execution.jobs import GoalsJob, TaskJob
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.verdict import reached
from tamp_sampler_ros.model.goals import Join, Place, Target
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, separation
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.simulation.scenarios.household import TRAY, household

BIN = SceneObject(id="tray", xyz=(0.4, -0.2, 0.015), **TRAY)
CARRY = from_xyz_rpy((0.0, -0.1, 0.0), (0, 0, 0.8))


def scene(*things):
    return Scene(objects=(TABLE, BIN, *things))


def carried(thing, motion):
    return thing.moved(motion @ thing.pose)


def in_tray(kind, x=0.4, y=-0.2):
    return carried(household(kind, 0, x, y), from_xyz_rpy((0, 0, BIN.wall)))


def run_to_pose(kind):
    """A job whose plan has run, and the true object as that should have left it."""
    truth = household(kind, 0, 0.4, 0.3)
    seen = as_surface(truth, 0.3)
    job = GoalsJob([Place(place=kind, at=Target(xyz=(0, 0, 0)).moved(CARRY @ seen.pose))])
    assert job.next(scene(seen))
    job.carried_out(scene(carried(seen, CARRY)))
    return job, carried(truth, CARRY)


@pytest.mark.parametrize("kind", ["mug", "bottle", "hammer"])
def test_a_pose_goal_is_confirmed_on_another_grid_and_under_another_id(kind):
    job, placed = run_to_pose(kind)
    assert job.next(scene(as_surface(placed, 2.0, id="object_9"))) is None


@pytest.mark.parametrize("slip", [((0.015, 0, 0), (0, 0, 0)), ((0, 0, 0), (0, 0, 1.0))])
def test_a_missed_pose_goal_is_stated_anew_for_the_new_grid(slip):
    job, placed = run_to_pose("mug")
    slipped = placed.moved(placed.pose @ from_xyz_rpy(*slip))
    seen = as_surface(slipped, 2.0, id="object_9")
    with pytest.raises(Fault, match="does not hold"):
        job.next(scene(seen))
    [goal] = job.next(scene(seen)).goals
    assert goal.place == "object_9"
    end = goal.at.pose @ invert(seen.pose) @ slipped.pose
    assert np.less(separation(end, placed.pose), (0.003, 0.1)).all()


def test_a_toppled_object_is_not_at_its_goal():
    job, placed = run_to_pose("bottle")
    toppled = placed.moved(placed.pose @ from_xyz_rpy((0, 0, 0.03), (np.pi / 2, 0, 0)))
    with pytest.raises(Fault, match="toppled"):
        job.next(scene(as_surface(toppled)))


def into_tray(job_kind, kind):
    seen = as_surface(household(kind, 0, 0.4, 0.3), 0.3)
    task = Task(
        slots={"part": {"shape": "surface"}, "tray": {"shape": "container"}},
        steps=[{"grasp": "part"}, {"release": "part", "reference": "tray"}],
    )
    job = TaskJob(task) if job_kind == "task" else GoalsJob([Place(place=kind, into="tray")])
    assert job.next(scene(seen))
    job.carried_out(scene(carried(seen, from_xyz_rpy((0, -0.5, BIN.wall)))))
    return job


@pytest.mark.parametrize("job_kind", ["goals", "task"])
def test_an_object_in_a_tray_is_known_again(job_kind):
    after = scene(as_surface(in_tray("mug"), 1.0, id="object_9"))
    assert into_tray(job_kind, "mug").next(after) is None


@pytest.mark.parametrize("job_kind", ["goals", "task"])
@pytest.mark.parametrize("found", ["over the rim", "beside it", "another object"])
def test_there_is_no_false_success(job_kind, found):
    banana = in_tray("banana")
    truth = {
        "over the rim": in_tray("banana", x=0.5),
        "beside it": household("banana", 0, 0.4, 0.0),
        "another object": in_tray("apple").model_copy(update={"attributes": banana.attributes}),
    }[found]
    with pytest.raises(Fault) as raised:
        into_tray(job_kind, "banana").next(scene(as_surface(truth, 1.0, id="object_9")))
    assert raised.value.cause == "goal_missed"


@pytest.mark.parametrize("taught", [False, True])
def test_a_handle_that_its_unseen_blade_props_up_is_not_in_the_tray(taught):
    def handle(tool):
        whole = as_surface(tool)
        heights = [row[: len(row) // 2] for row in whole.heights]
        cut = SceneObject(**dict(whole) | {"heights": heights, "undersides": None})
        return cut.moved(from_xyz_rpy((0.4, 0.3, np.max(heights) / 2)))

    def ends(rise):
        lying = handle(household("screwdriver", 0, 0.4, 0.3))
        job = GoalsJob([Place(place=lying.id, into="tray")])
        job.next(scene(lying))
        placed = carried(lying, from_xyz_rpy((0, -0.5, BIN.wall)))
        job.carried_out(scene(placed))
        heights = np.array(placed.heights)
        heights += (heights > 0) * np.linspace(0, rise, heights.shape[1])
        seen = SceneObject(**dict(placed) | {"heights": heights.tolist()})
        z = BIN.wall + heights.max() / 2
        after = scene(seen.moved(from_xyz_rpy((*placed.xyz[:2], z), placed.rpy)))
        return require_seated([placed], after) if taught else job.next(after)

    assert ends(0.002) is None
    with pytest.raises(Fault, match=r"does not (hold|lie flat)"):
        ends(0.015)


def test_a_join_is_stated_anew_for_new_grids():
    mug, hammer = household("mug", 0, 0.4, 0.3), household("hammer", 0, 0.1, 0.1)
    at = Target(xyz=(0, 0, 0.1))
    job = GoalsJob([Join(join="mug", to="hammer", at=at)])
    first, second = ([as_surface(thing, yaw) for thing in (mug, hammer)] for yaw in (0.0, 1.0))
    joined = []
    for part, base in (first, second):
        [goal] = job.next(scene(part, base)).goals
        joined.append(base.pose @ goal.at.pose @ invert(part.pose) @ mug.pose)
    assert np.less(separation(*joined), (0.003, 0.1)).all()


def test_an_id_that_stays_behind_in_mid_air_is_not_followed():
    ghost = as_surface(carried(in_tray("mug"), from_xyz_rpy((-0.3, 0.2, 0.4))))
    placed = as_surface(in_tray("mug"), 1.0, id="object_9")
    assert into_tray("goals", "mug").next(scene(ghost, placed)) is None
    with pytest.raises(Fault, match="does not hold"):
        into_tray("goals", "mug").next(scene(ghost))


@pytest.mark.parametrize(("roll", "pitch", "done"), [(0.04, 0, True), (0, -0.2, False)])
def test_a_mesh_may_rock_but_not_lean(roll, pitch, done):
    tool = in_tray("screwdriver")
    tool = tool.moved(tool.pose @ from_xyz_rpy(rpy=(roll, pitch, 0)))
    assert reached(Place(place=tool.id, into="tray"), scene(tool)) == done
