"""The checker accepts a plan made by hand, and refuses each way of breaking it."""

import numpy as np
import pytest
from replay import replay
from scipy.optimize import least_squares

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.files import read_yaml
from tamp_sampler_ros.model.plan import Grip, Move, Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell

TABLE = {"id": "table", "shape": "box", "size": [2, 2, 0.1], "xyz": [0, 0, -0.05], "fixed": True}
CUBE = {"id": "cube", "shape": "box", "size": [0.04] * 3, "xyz": [0.1, 0.2, 0.02]}
SPOT = [-0.1, 0.2, 0.02]
ABOVE = [0, 0.2, 0.14]  # the cube passes here
AT_SPOT = {"place": "cube", "at": {"xyz": SPOT}}


def make_cell(**changes):
    return Cell(
        CellFile.model_validate(read_yaml(config_path("cells", "dual_panda.yaml")) | changes)
    )


def reach(cell, q, xyz, arm="left"):
    """Joint values near `q` with the hand pointing down at `xyz`."""
    joints, target = list(cell.arms[arm].joints), from_xyz_rpy(xyz, (np.pi, 0, -np.pi / 2))
    found = q.copy()

    def error(values):
        found[joints] = values
        return np.r_[(cell.tcp_pose(arm, found) - target)[:3].ravel(), 1e-4 * (values - q[joints])]

    error(least_squares(error, q[joints]).x)
    return found


def glide(cell, start, end, seconds=2.0, arm="left"):
    joints, times = list(cell.arms[arm].joints), np.linspace(0, seconds, 61)
    share, way = np.polynomial.Polynomial([0, 0, 0, 10, -15, 6]), (end - start)[joints]
    curves = [np.outer(share.deriv(n)(times / seconds) / seconds**n, way) for n in range(3)]
    return Move(
        joints=[cell.joints[joint] for joint in joints],
        times=times,
        positions=start[joints] + curves[0],
        velocities=curves[1],
        accelerations=curves[2],
    )


@pytest.fixture(scope="module")
def cell():
    return make_cell()


@pytest.fixture(scope="module")
def steps(cell):
    """Over the cube, down, grasp, up, across, down, release, up."""
    q, moves = cell.home, []
    for x, z in ((0.1, 0.14), (0.1, 0.02), (0.1, 0.14), (-0.1, 0.14), (-0.1, 0.02), (-0.1, 0.14)):
        start, q = q, reach(cell, q, (x, 0.2, z))
        moves.append(glide(cell, start, q))
    grasp = Grip(action="grasp", arm="left", object="cube", position=0.02)
    release = Grip(action="release", arm="left", object="cube", position=0.04)
    return [*moves[:2], grasp, *moves[2:5], release, moves[5]]


def run(cell, steps, *extra, goals=(AT_SPOT,), cube=CUBE, table=TABLE, start=()):
    problem = Problem(objects=[table, cube, *extra], goals=goals, start=dict(start))
    return replay(cell, problem, Plan(solved=True, steps=steps))


def changed(steps, number, **changes):
    return [*steps[:number], steps[number].model_copy(update=changes), *steps[number + 1 :]]


def block(name, size, xyz, **more):
    return {"id": name, "shape": "box", "size": size, "xyz": xyz} | more


def test_a_good_plan_passes_and_reports_its_end(cell, steps):
    end = run(cell, steps)
    assert end.objects["cube"].xyz == pytest.approx(SPOT, abs=1e-4)
    assert end.objects["cube"].held_by is None
    assert end.joints["left_panda_joint1"] == steps[-1].positions[-1, 0]
    assert end.clearance > 0.005


def test_clearance_is_that_of_the_nearest_miss(cell, steps):
    end = run(cell, steps, block("post", [0.02, 0.02, 0.03], [-0.1, 0.234, 0.015], fixed=True))
    assert 0.003 < end.clearance < 0.0041
    assert end.nearest == ("cube", "post")


@pytest.mark.parametrize(
    "obstacle",
    [
        {"shape": "box", "size": [0.01] * 3},
        {"shape": "cylinder", "radius": 0.01, "height": 0.01},
        {"shape": "sphere", "radius": 0.01},
        {"shape": "container", "size": [0.1, 0.1, 0.03], "wall": 0.005},
        {"shape": "container", "radius": 0.05, "height": 0.03, "wall": 0.005},
        {"shape": "heightmap", "heights": [[0, 0], [0, 0.01]], "resolution": 0.01},
        {"shape": "points", "points": [[0, 0, 0]], "resolution": 0.01},
        {"shape": "mesh", "scale": 0.01},
    ],
    ids=lambda obstacle: obstacle["shape"],
)
def test_every_shape_is_an_obstacle(cell, steps, obstacle, tmp_path):
    if obstacle["shape"] == "mesh":
        file = tmp_path / "corner.obj"
        file.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        obstacle = obstacle | {"mesh": str(file)}
    with pytest.raises(AssertionError, match="and thing collide"):
        run(cell, steps, obstacle | {"id": "thing", "xyz": ABOVE, "fixed": True})


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"fixtures": [block("lamp", [0.01] * 3, ABOVE)]}, "lamp collide"),
        ({"keep_out": [block("zone", [0.01] * 3, ABOVE)]}, "zone collide"),
        ({"workspace": {"min": [-2, -2, 0.05], "max": [2, 2, 2]}}, "leaves the workspace"),
        ({"max_jerk": 0.5}, "jerk limit"),
        ({"max_acceleration": 0.2}, "acceleration limit"),
    ],
)
def test_the_cell_binds(steps, changes, fault):
    with pytest.raises(AssertionError, match=fault):
        run(make_cell(**changes), steps)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda s: s[1:], "starts away"),
        (lambda s: changed(s, 0, times=s[0].times / 20), "velocity limit"),
        (lambda s: changed(s, 0, times=s[0].times * 2), "apart"),
        (lambda s: changed(s, 0, velocities=s[0].velocities * 0), "do not fit"),
        (lambda s: changed(s, 0, velocities=s[0].velocities + 0.1), "at rest"),
        (lambda s: changed(s, 2, position=0.025), "do not touch"),
        (lambda s: changed(s, 2, position=0.015), "crush"),
        (lambda s: changed(s, 6, position=0.02), "still touch"),
        (lambda s: changed(s, 6, arm="right"), "does not hold"),
        (lambda s: [s[0], s[2]], "TCP is outside"),
        (lambda s: [*s[:4], s[6]], "cube falls"),
        (lambda s: s[:6], "still held"),
        (lambda s: [], "not at its goal"),
    ],
)
def test_a_spoilt_plan_fails(cell, steps, spoil, fault):
    with pytest.raises(AssertionError, match=fault):
        run(cell, spoil(steps))


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"left_panda_joint4": 0.2}, "position limits"),
        (
            {"left_panda_joint2": 0.3, "left_panda_joint4": -3.05, "left_panda_joint6": 0.8},
            "link.*collide",
        ),
    ],
)
def test_an_arm_keeps_its_limits_and_off_itself(cell, values, fault):
    end = np.array([values.get(joint, value) for joint, value in cell.named(cell.home).items()])
    with pytest.raises(AssertionError, match=fault):
        run(cell, [glide(cell, cell.home, end, 3.0)], table=TABLE | {"xyz": [0, 0, -1]})


def test_what_may_be_gripped_and_where_it_may_be_put(cell, steps):
    stay = [{"joints": {"right_panda_joint1": 0}}]
    with pytest.raises(AssertionError, match="askew"):
        run(cell, steps, cube=CUBE | {"rpy": [0, 0, 0.2]})
    with pytest.raises(AssertionError, match="cube is fixed"):
        run(cell, steps, cube=CUBE | {"fixed": True})
    with pytest.raises(AssertionError, match="may not be moved"):
        run(cell, steps, cube=CUBE | {"clearable": False}, goals=stay)
    with pytest.raises(AssertionError, match="coin rests on cube"):
        run(cell, steps, block("coin", [0.02, 0.02, 0.004], [0.1, 0.2, 0.042]))
    with pytest.raises(AssertionError, match="nothing may be put on table"):
        run(cell, steps, table=TABLE | {"support": False})
    with pytest.raises(AssertionError, match="right_panda_joint1 is not at its goal"):
        run(cell, steps, goals=[{"joints": {"right_panda_joint1": 0.1}}])


def test_onto_into_and_bridges(cell, steps):
    tray = {"id": "tray", "shape": "container", "size": [0.15, 0.15, 0.03], "wall": 0.01}
    into, onto = [{"place": "cube", "into": "tray"}], [{"place": "cube", "onto": "table"}]
    low = TABLE | {"xyz": [0, 0, -0.06]}
    run(cell, steps, goals=onto)
    run(cell, steps, tray | {"xyz": [-0.1, 0.2, 0.005]}, goals=into, table=low)
    with pytest.raises(AssertionError, match="not on table"):
        run(cell, steps, tray | {"xyz": [-0.1, 0.2, 0.005]}, goals=onto, table=low)
    with pytest.raises(AssertionError, match="not in tray"):
        run(cell, steps, tray | {"xyz": [-0.4, 0.2, 0.015]}, goals=into)
    piers = [block(f"pier{y}", [0.04, 0.02, 0.01], [-0.1, y, -0.005]) for y in (0.18, 0.22)]
    run(cell, steps, *piers, table=low)
    with pytest.raises(AssertionError, match="cube falls"):
        run(cell, steps, piers[0], table=low)


def test_held_objects_move_along_and_join(cell, steps):
    q = cell.configuration(dict(zip(steps[3].joints, steps[3].positions[0], strict=True)))
    q = reach(cell, q, (0.1, -0.2, 0.14), "right")
    start = cell.named(q) | {arm.gripper.joint: 0.02 for arm in cell.arms.values()}
    other = CUBE | {"id": "other", "xyz": [0.1, -0.2, 0.14], "held_by": "right"}

    def join(**form):
        goals = [{"join": "cube", "to": "other"} | form]
        return run(
            cell, steps[3:4], other, cube=CUBE | {"held_by": "left"}, goals=goals, start=start
        )

    exact, slid = {"xyz": [0, 0.4, 0]}, {"xyz": [0.03, 0.4, 0], "rpy": [0, 0, 0.3]}
    assert join(at=exact).objects["cube"].held_by == "left"
    join(at=slid, or_at=[exact])
    join(at=slid, tolerance={"xyz": [0.03, 0, 0], "rpy": [0, 0, 0.3]})
    with pytest.raises(AssertionError, match="not joined"):
        join(at=slid, tolerance={"xyz": [0.03, 0, 0]})


def test_unseen_space_is_open_only_to_the_hand_that_takes_its_object(cell, steps):
    shadow = block("shadow", [0.02, 0.02, 0.04], [0.14, 0.2, 0.02], fixed=True)
    run(cell, steps, shadow | {"hidden_by": "cube"})
    with pytest.raises(AssertionError, match="shadow collide"):
        run(cell, steps, shadow | {"hidden_by": "table"})


def test_keyframes_say_where_the_carried_object_ends(cell, steps):
    def follow(end):
        keyframes = [
            {"gripper": gripper, "xyz": xyz, "carried": "cube"}
            for gripper, xyz in (("closed", CUBE["xyz"]), ("open", end))
        ]
        problem = Problem(objects=[TABLE, CUBE], keyframes=keyframes)
        replay(cell, problem, Plan(solved=True, steps=steps))

    follow(SPOT)
    with pytest.raises(AssertionError, match="from its last keyframe"):
        follow([-0.1, 0.21, 0.02])
