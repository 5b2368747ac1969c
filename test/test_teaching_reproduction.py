"""Tasks applied to scenes: relations, poses, several matches, and the reasons for none."""

from math import pi

import numpy as np
import pytest

from benchmarks.tabletop import TABLE, Table, carries
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.teaching.layout import SceneTable, side_gaps
from tamp_sampler_ros.teaching.reproduction import reproduce

CUBE, STAND = (0.05, 0.05, 0.05), (0.05, 0.03)
STANDS = load(Task, config_path("tasks", "cubes_on_stands.yaml"))


@pytest.fixture
def table():
    return Table(np.random.default_rng(0))


def putting(count=1, several="ask", places=({},), **release):
    """Parts go on a base, each at one of `places`."""
    slots = {f"part{n}": {"kind": "part"} for n in range(count)}
    steps = [
        step
        for slot, place in zip(slots, places, strict=True)
        for step in ({"grasp": slot}, {"release": slot, "reference": "base", **place, **release})
    ]
    return Task(slots={**slots, "base": {"kind": "base"}}, steps=steps, several=several)


def ends(result, table):
    return {carry.part.id: carry.end for carry in carries(result.keyframes, table.things)}


def test_relations(table):
    table.add((0.3, 0.1, 0.02), at=(0, 0), yaw=pi / 2)  # 0: a tray, lying along y
    table.add(CUBE, at=(0, 0.1), on=table.things[0])
    table.add((0.02, 0.1), at=(0.11, 0.1))  # 2: 4 cm from the tray
    table.add((0.02, 0.1), at=(-0.13, 0))  # 3: 6 cm from it
    bowl = table.add((0.08, 0.06), at=(0.5, 0.2), wall=0.01)
    table.add((0.02, 0.1), on=bowl)
    layout = SceneTable.of(table.things)

    def pairs(*relation):
        return set(map(tuple, np.argwhere(layout.related(*relation)).tolist()))

    assert pairs("on") == {(1, 0), (5, 4)}
    assert pairs("under") == {(0, 1), (4, 5)}
    assert pairs("inside") == {(5, 4)}
    assert pairs("next_to") == {(0, 2), (2, 0)}
    assert (3, 0) in pairs("next_to", 0.07)
    assert {(1, 0), (4, 0)} <= pairs("left") == {(b, a) for a, b in pairs("right")}
    assert (4, 0) in pairs("front", None, True) - pairs("left", None, True)
    assert {a for a, b in pairs("behind") if b == 0} == {3}
    assert layout.values("clear") == [False, True, True, True, False, True]


def test_gaps_agree_with_a_collision_library(table):
    import coal

    for n in range(40):
        table.add(
            (*table.random.uniform(0.02, 0.1, 1 + n % 2), 0.05), at=table.random.uniform(0, 0.5, 2)
        )
    shapes = SceneTable.of(table.things).outlines
    for a, b, gap in zip(table.things, table.things[7:], side_gaps(shapes[:-7], shapes[7:])):  # noqa: B905
        placed = [
            (
                coal.Cylinder(t.radius, 1) if t.round else coal.Box(*t.size[:2], 1),
                coal.Transform3s(t.pose[:3, :3], t.pose[:3, 3]),
            )
            for t in (a, b)
        ]
        exact = coal.distance(*placed[0], *placed[1], coal.DistanceRequest(), coal.DistanceResult())
        assert max(gap, 0) == pytest.approx(max(exact, 0), abs=0.001, rel=0.01)


@pytest.mark.parametrize("rpy", [(0, 0, 0.4), (pi / 2, 0, 1), (0, -pi / 2, 2), (pi, 0, 0)])
def test_a_box_is_taken_from_above_whichever_face_it_lies_on(table, rpy):
    base, part = table.add(STAND, kind="base"), table.add((0.03, 0.04, 0.06), kind="part")
    height = np.abs(from_xyz_rpy(rpy=rpy)[2, :3]) @ part.size
    table.things[1] = part.moved(from_xyz_rpy((*part.xyz[:2], height / 2), rpy))
    result = reproduce(putting(), table.scene())
    assert [keyframe.pose[2, 2] for keyframe in result.keyframes] == pytest.approx([-1, -1])
    assert ends(result, table)[part.id][:3, 3] == pytest.approx((*base.xyz[:2], 0.03 + height / 2))
    assert [(k.gripper, k.carried, k.reference) for k in result.keyframes] == [
        ("closed", part.id, part.id),
        ("open", part.id, base.id),
    ]


def test_a_lying_cylinder_is_taken_from_above_at_any_spin(table):
    table.add((0.2, 0.2, 0.02), kind="base")
    part = table.add((0.02, 0.1), kind="part")
    lying = from_xyz_rpy((*part.xyz[:2], 0.02), (pi / 2, 0, 1)) @ from_xyz_rpy(rpy=(0, 0, 0.7))
    table.things[1] = part.moved(lying)
    result = reproduce(putting(), table.scene())
    assert result.keyframes[0].pose[2, 2] == pytest.approx(-1)
    assert ends(result, table)[part.id][2, 3] == pytest.approx(0.04)


def test_a_grasp_stays_inside_a_small_object(table):
    table.add(STAND, kind="base")
    part = table.add((0.02, 0.02), kind="part")
    deep = {"grasp": "part0", "align": ("centre", "centre", "high"), "xyz": (0, 0, -0.04)}
    task = Task(slots=putting().slots, steps=[deep, putting().steps[1]])
    assert list(ends(reproduce(task, table.scene()), table)) == [part.id]


def test_tolerance_is_along_the_reference_and_keeps_the_part_on_it(table):
    table.add((0.1, 0.2, 0.02), kind="base")  # its long side is its y
    table.add((0.02, 0.05), kind="part")
    task = putting(axes="long", tolerance={"xyz": (0.3, 0.01, 0), "rpy": (0, 0, 3.2)})
    tolerance = reproduce(task, table.scene()).keyframes[1].tolerance
    assert tolerance.xyz == pytest.approx((0.01, 0.08, 0))
    assert tolerance.rpy == (0, 0, 3.2)


def test_a_place_beyond_a_small_base_is_no_match(table):
    table.add((0.1, 0.08, 0.02), kind="base")
    table.add(CUBE, kind="part")
    result = reproduce(putting(xyz=(0.1, 0, 0)), table.scene())
    assert (result.status, result.keyframes) == ("no_match", ())
    assert "does not fit" in result.reason


def test_several_matches_move_nothing_unless_any_will_do(table):
    parts = {table.add(CUBE, kind="part").id for _ in range(3)}
    table.add(STAND, kind="base")
    result = reproduce(putting(), table.scene())
    assert (result.status, result.keyframes, result.more) == ("ambiguous", (), False)
    assert {match.objects["part0"] for match in result.matches} == parts
    assert not any(match.keyframes for match in result.matches)
    assert reproduce(putting(), table.scene(), listed=2).more
    result = reproduce(putting(), table.scene(), "any")
    assert result.keyframes == result.matches[0].keyframes
    assert {match.keyframes[0].carried for match in result.matches} == parts


def test_the_reason_names_the_constraint_that_removed_the_last_candidate(table):
    table.add(CUBE, color="red")
    assert "slots.stand: no candidate is left once shape" in reproduce(STANDS, table.scene()).reason
    table.add(STAND, color="blue")
    assert reproduce(STANDS, table.scene()).reason.startswith("equal[0]: ")
    misspelt = STANDS.model_copy(update={"equal": ({"cube": "colour", "stand": "color"},)})
    assert "did you mean 'color'" in reproduce(misspelt, table.scene()).reason
    twice = Task(slots={"a": {"color": "red"}, "b": {"color": "red"}}, steps=[{"grasp": "a"}])
    assert "too few objects" in reproduce(twice, table.scene()).reason
    assert reproduce(STANDS, Scene(objects=())).status == "no_match"


def test_repeating_skips_parts_that_are_done_and_places_that_are_taken(table):
    stands = [table.add(STAND, color=color) for color in ("red", "red", "red", "blue")]
    done = table.add(CUBE, on=stands[0], color="red")
    table.add((0.02, 0.1), on=stands[1], color="grey")
    red = {table.add(CUBE, color="red").id for _ in range(2)}
    blue = table.add(CUBE, color="blue")
    result = reproduce(STANDS, table.scene())
    bases = {k.carried: k.reference for k in result.keyframes if k.gripper == "open"}
    assert (result.done, len(result.matches)) == ((done.id,), 2)
    assert bases.pop(blue.id) == stands[3].id
    assert [(part in red, base) for part, base in bases.items()] == [(True, stands[2].id)]
    moved = ends(result, table)
    table.things = [t.moved(moved[t.id]) if t.id in moved else t for t in table.things]
    again = reproduce(STANDS, table.scene())
    assert (again.status, len(again.done)) == ("no_match", 3)


def test_a_cube_on_the_wrong_stand_is_not_done(table):
    red, blue = table.add(STAND, color="red"), table.add(STAND, color="blue")
    table.add(CUBE, on=blue, color="red")
    assert reproduce(STANDS, table.scene()).keyframes[1].reference == red.id


@pytest.mark.parametrize("end", [1, -1])
def test_a_kit_that_is_partly_filled_is_completed_from_either_end(table, end):
    tray = table.add((0.3, 0.1, 0.02), at=(0, 0), yaw=0, kind="base")
    table.add(CUBE, at=(0.1 * end, 0), on=tray, yaw=0, kind="part")
    for _ in range(4):
        table.add(CUBE, kind="part")
    places = [{"xyz": (x, 0, 0)} for x in (0.1, 0.02, -0.06)]
    result = reproduce(putting(3, "repeat", places), table.scene())
    filled = sorted(end * pose[0, 3] for pose in ends(result, table).values())
    assert filled == pytest.approx([-0.06, 0.02])


def test_a_free_area_is_filled_until_it_is_full(table):
    tray = table.add((0.3, 0.12, 0.03), at=(0, 0), yaw=0.5, wall=0.005, kind="base")
    for _ in range(12):
        table.add((0.025, 0.05), kind="part")
    result = reproduce(putting(1, "repeat", tolerance={"xyz": (0.2, 0.2, 0)}), table.scene())
    spots = np.array(
        [(np.linalg.inv(tray.pose) @ end)[:3, 3] for end in ends(result, table).values()]
    )
    assert 4 <= len(spots) < 12
    assert (np.abs(spots[:, :2]) <= (0.1101, 0.0201)).all()
    assert np.sort(np.linalg.norm(spots[:, None] - spots, axis=2))[:, 1].min() > 0.06


def test_a_roomy_area_is_shared_widely_and_a_cup_in_its_middle_is_kept_clear_of(table):
    table.add((0.34, 0.12, 0.03), at=(0, 0), yaw=0, wall=0.005, kind="base")
    scene = table.scene()
    cup = {"shape": "container", "radius": 0.04, "height": 0.08, "wall": 0.004}
    cubes = {"shape": "box", "size": (0.04,) * 3, "attributes": {"kind": "part"}}
    more = [SceneObject(id=f"cube{n}", xyz=(0.1 * n, 0.3, 0.02), **cubes) for n in range(2)]
    task = putting(1, "repeat", tolerance={"xyz": (0.2, 0, 0)})

    def spots(*things):
        result = reproduce(task, Scene(objects=(*scene.objects, *more, *things)))
        return [keyframe.xyz[0] for keyframe in result.keyframes[1::2]]

    assert abs(np.diff(spots())) > 0.11
    beside = spots(SceneObject(id="cup", xyz=(-0.02, 0, 0.045), **cup))
    assert len(beside) == 2
    assert abs(np.add(beside, 0.02)).min() > 0.07


def test_what_is_fixed_is_never_grasped():
    task = Task(slots={"thing": None}, steps=[{"grasp": "thing"}])
    assert "it can be moved" in reproduce(task, Scene(objects=[TABLE])).reason


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"equal": [{"a": "x", "bb": "x"}]}, r"equal\[0\]: unknown slot 'bb'; did you mean 'b'"),
        ({"slots": {"a": {"size": [1, 2]}}}, r"slots.a.size: give a value, \{min"),
        ({"slots": {"a": {"size": {"min": 2, "max": 1}}}}, "min is above max"),
        ({"spatial": [{"slot": "a", "relation": "on", "to": "a"}]}, "two different slots"),
        ({"spatial": [{"slot": "a", "relation": "near", "to": "b"}]}, r"spatial\[0\].relation"),
        ({"steps": [{"release": "a", "reference": "b"}]}, "'a' has not been grasped"),
        ({"steps": [{"grasp": "a"}, {"release": "a"}]}, "give a reference"),
        ({"several": "repeat"}, "must grasp and release"),
        ({"version": 2}, "version"),
    ],
)
def test_a_bad_task_is_refused_by_field(change, message):
    with pytest.raises(InputError, match=message):
        parse(Task, {"slots": {"a": {}, "b": {}}, "steps": [{"grasp": "a"}]} | change, "task")


def test_a_task_that_keeps_hold_of_something_cannot_be_made_to_repeat():
    steps = [{"grasp": "a"}, {"release": "a", "reference": "b"}, {"grasp": "b"}]
    task = Task(slots={"a": {}, "b": {}}, steps=steps)
    with pytest.raises(InputError, match="must grasp and release"):
        reproduce(task, Scene(objects=()), "repeat")
