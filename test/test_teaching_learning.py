"""Learning from made-up demonstrations."""

from dataclasses import replace
from math import pi

import numpy as np
import pytest

from benchmarks import rules
from benchmarks.lessons import lay, lesson, outcomes
from benchmarks.tabletop import DOWN, TABLE, Carry, Table, carries, demonstrate, onto, same_carries
from tamp_sampler_ros.model.demonstration import Demonstration, Shown
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce


def shown(rule, count=5):
    """Demonstrations of `rule(table, number)`."""
    tables = [Table(np.random.default_rng([7, n]), shown=True) for n in range(count)]
    return {f"demo_{n}": demonstrate(t, rule(t, n), 0.001) for n, t in enumerate(tables)}


def is_done_anew(task, rule, number=0):
    table = Table(np.random.default_rng(99))
    wanted = rule(table, number)
    return same_carries(carries(reproduce(task, table.scene()).keyframes, table.things), wanted)


def edited(demonstrations, change):
    """`change(keyframes, number)` gives each demonstration's new keyframes."""
    return {
        name: Demonstration(keyframes=change(list(each.keyframes), number))
        for number, (name, each) in enumerate(demonstrations.items())
    }


def same_hue(table, _):
    return rules.same_hue(table)


@pytest.mark.parametrize("rule", rules.RULES)
def test_a_rule_is_learned_through_2_mm_of_noise(rule, tmp_path):
    task = learn(lesson(rule, seed=100)).task
    save(task, tmp_path / "task.yaml")
    assert load(Task, tmp_path / "task.yaml") == task
    tally = outcomes(rule, task, seed=100)
    assert tally["right"] + tally["off its place"] >= 19
    assert outcomes(rule, task, seed=100, noise=0.0)["right"] == 20
    assert not tally["wrong object"]
    passes = [step for step in task.steps if step.carry or step.hand]
    assert len(passes) == (rule == "past_scanner")


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("rule", ["series", "next_to", "tower", "place_setting", "heavy"])
def test_a_task_allows_what_it_was_shown(rule, count):
    task = learn(lesson(rule, 0, count, noise=0.0005)).task
    for number in range(count):
        table, wanted = lay(rule, [0, 0, number], shown=True)
        options = reproduce(task, table.scene(), "any", listed=500).matches
        assert any(same_carries(carries(m.keyframes, table.things), wanted) for m in options)


def test_slots_and_words():
    learned = learn(lesson("next_to", 0))
    assert list(learned.task.slots) == ["mug", "saucer", "spoon"]
    assert learned.task.references == ["mug", "saucer"]
    for words in ("spoon is next to saucer", "have the same pattern", "put mug on saucer"):
        assert words in str(learned)
    task = learn(lesson("series", 0)).task
    assert {step.reference for step in task.releases} == {"rack"}
    assert [(line.slope, round(line.offset, 2)) for line in task.linear] == [(1, 0.03)] * 2


def test_two_points_make_no_line():
    learned = learn(lesson("dose", 0, count=2))
    assert not learned.task.linear
    assert any("show a third" in ambiguity for ambiguity in learned.undecided)


def test_a_line_that_decides_nothing_is_a_coincidence_and_is_said_to_be():
    def rule(table, number):
        a, b = table.pick(rules.HUES, 2)
        part, _ = (rules.can(table, "tin", hue=h, mass=1.0 + number**2) for h in (a, b))
        return [onto(part, rules.pad(table, "mat", hue=a, cost=3.0 + 2.5 * number**2))]

    learned = learn(shown(rule))
    assert not learned.task.linear
    assert any(
        "coincidence" in ambiguity and "cost of mat" in ambiguity for ambiguity in learned.undecided
    )


def test_a_free_choice_stays_ambiguous_and_is_said_to_be():
    def rule(table, _):
        parts = [table.add((0.025, 0.06), kind="pin") for _ in range(4)]
        return [onto(parts[0], rules.pad(table, "jig"))]

    learned = learn(shown(rule))
    assert not learned.task.constraints
    assert any(
        "--several any" in ambiguity and "demo_3" in ambiguity for ambiguity in learned.undecided
    )
    assert learn(shown(rule), "any").task.several == "any"


def test_a_value_that_was_never_varied_is_kept_and_questioned():
    def rule(table, _):
        return [onto(rules.block(table, "brick", hue="red"), rules.pad(table, "mat"))]

    learned = learn(shown(rule))
    assert learned.task.slots["brick"]["hue"] == "red"
    assert any("with another hue" in ambiguity for ambiguity in learned.undecided)


def wrong_stand(table, number):
    (carry,) = rules.same_hue(table)
    return [onto(carry.part, table.things[-1]) if number == 2 else carry]


def wrong_end(table, number):
    tray = table.add((0.3, 0.1, 0.02), kind="tray")
    return [onto(rules.can(table, "tin"), tray, 0.0 if number == 2 else 0.1)]


def extra_move(table, number):
    return rules.two_pairs(table)[: 2 if number == 2 else 1]


def no_move(table, number):
    (carry,) = rules.same_hue(table)
    return [replace(carry, end=carry.part.pose) if number == 2 else carry] * (1 + (number == 2))


def on_the_table(table, number):
    (carry,) = rules.same_hue(table)
    aside = from_xyz_rpy((0, 0.7, carry.part.xyz[2]))
    return [replace(carry, end=aside) if number == 2 else carry]


@pytest.mark.parametrize("rule", [wrong_stand, wrong_end, extra_move, no_move, on_the_table])
def test_the_demonstration_that_contradicts_the_others_is_named(rule):
    with pytest.raises(InputError, match=r"contradict each other: (in all but )?demo_2"):
        learn(shown(rule))


def test_two_choices_in_one_scene_contradict_each_other():
    table, (carry,) = lay("same_hue", [0])
    choices = {"first": carry, "second": onto(carry.part, table.things[-1])}
    with pytest.raises(InputError, match=r"same scene, first takes .* second takes"):
        learn({name: demonstrate(table, [each]) for name, each in choices.items()})


def test_moves_shown_in_different_orders_are_matched():
    def rule(table, number):
        return rules.two_pairs(table)[:: -1 if number % 2 else 1]

    assert is_done_anew(learn(shown(rule)).task, rule)


def test_different_numbers_of_the_same_move_make_a_task_that_repeats():
    def rule(table, number):
        hues = table.pick(rules.HUES, 1 + number % 3)
        return [onto(rules.can(table, "tin", hue=h), rules.pad(table, "mat", hue=h)) for h in hues]

    task = learn(shown(rule)).task
    assert (task.several, len(task.steps), task.equal) == (
        "repeat",
        2,
        ({"tin": "hue", "mat": "hue"},),
    )


def test_a_second_try_is_no_step():
    def rule(table, number):
        (carry,) = rules.same_hue(table)
        halfway = replace(carry, end=from_xyz_rpy((0, 0.7, carry.part.xyz[2])))
        return [halfway] * (number == 1) + [carry]

    assert is_done_anew(learn(shown(rule)).task, rule)


def test_what_varied_is_left_free_and_what_did_not_is_not():
    def rule(table, number):
        tray = table.add((0.3, 0.12, 0.02), kind="tray")
        carry = onto(rules.block(table, "brick"), tray, 0.04 * (number - 2), 0.03)
        carry.end[:3, :3] = (
            tray.pose[:3, :3] @ from_xyz_rpy(rpy=(0, 0, pi / 2 + pi * number))[:3, :3]
        )
        return [carry]

    (release,) = learn(shown(rule)).task.releases
    assert release.tolerance.xyz == pytest.approx((0.08, 0, 0), abs=0.003)
    assert release.tolerance.rpy == (0, 0, 0)
    assert release.symmetric
    assert abs(release.rpy[2]) == pytest.approx(pi / 2, abs=1e-3)
    assert learn(shown(same_hue)).task.releases[0].tolerance.rpy[2] >= pi


def test_a_tray_may_be_seen_either_way_round():
    def flipped(keyframes, number):
        spin = from_xyz_rpy(rpy=(0, 0, pi * (number % 2)))
        for keyframe in keyframes:
            things = [t.moved(t.pose @ spin) for t in keyframe.objects]
            yield keyframe.model_copy(update={"objects": tuple(things)})

    def rule(table, _):
        return rules.two_pairs(table)

    assert is_done_anew(learn(edited(shown(rule), flipped)).task, rule)


def test_pouring_is_a_required_pose():
    def rule(table, _):
        jug, bowl = rules.can(table, "jug"), rules.pad(table, "bowl")
        tipped = from_xyz_rpy((bowl.xyz[0] - 0.06, bowl.xyz[1], bowl.height + 0.12), (0, 1.3, 0))
        return [Carry(jug, jug.pose, (tipped,))]

    task = learn(shown(rule)).task
    assert [step.reference for step in task.steps] == [None, "bowl", "jug"]
    assert is_done_anew(task, rule)


def test_a_hand_in_the_picture_is_no_object_of_the_task():
    def with_hand(keyframes, _):
        for keyframe in keyframes:
            at = (keyframe.xyz[0] + 0.07, keyframe.xyz[1], max(keyframe.xyz[2], 0.03))
            fields = {"id": "hand", "xyz": at, "size": (0.05,) * 3, "fixed": False}
            hand = keyframe.objects[0].model_copy(update={**fields, "attributes": {"kind": "hand"}})
            yield keyframe.model_copy(update={"objects": (*keyframe.objects, hand)})

    assert list(learn(edited(shown(same_hue), with_hand)).task.slots) == ["brick", "plinth"]


def test_objects_may_be_hidden_once_they_are_handled():
    def hiding(keyframes, _):
        grasp = next(n for n, keyframe in enumerate(keyframes) if keyframe.gripper == "closed")
        for number, keyframe in enumerate(keyframes):
            near = [
                t
                for t in keyframe.objects
                if np.hypot(*np.subtract(t.xyz, keyframe.xyz)[:2]) < 0.05
            ]
            things = tuple(t for t in keyframe.objects if number <= grasp or t not in near)
            yield keyframe.model_copy(update={"objects": things})

    assert is_done_anew(learn(edited(shown(same_hue), hiding)).task, same_hue)


def test_a_handover_by_the_teacher_is_left_to_the_planner():
    def handed_over(keyframes, number):
        grasp = next(k for k in keyframes if k.gripper == "closed")
        release = next(k for k in keyframes[keyframes.index(grasp) :] if k.gripper == "open")
        meeting = from_xyz_rpy((0.1 * number, 0, 0.4)) @ DOWN
        sideways = from_xyz_rpy(rpy=(pi / 2, 0, 0))
        carried = meeting @ invert(grasp.pose)
        assert carried[2, 2] > 0.99
        middle = grasp.moved(meeting, objects=())
        taken = middle.moved(meeting @ sideways, arm="right")
        end = release.moved(release.pose @ sideways, arm="right")
        return [grasp, middle, taken, middle.model_copy(update={"gripper": "open"}), end]

    task = learn(edited(shown(same_hue), handed_over)).task
    assert len(task.steps) == 2
    assert is_done_anew(task, same_hue)


def test_nothing_to_learn_is_refused():
    with pytest.raises(InputError, match="empty: keyframes: there are none"):
        learn({"empty": Demonstration(keyframes=())})

    def wandering(keyframes, number):
        return [keyframes[0].moved(from_xyz_rpy((0.3 * number, 0, 0.3)), gripper="open")]

    with pytest.raises(InputError, match="no gripper closes on an object"):
        learn(edited(shown(same_hue), wandering))


def test_one_arm_may_hold_what_the_other_puts_something_on():
    def show(number):
        table = Table(np.random.default_rng([3, number]))
        jar, lid = rules.can(table, "jar"), table.add((0.03, 0.02), kind="lid")
        held = from_xyz_rpy((0.0, 0.0, 0.3))
        capped = from_xyz_rpy((0, 0, (jar.height + lid.height) / 2)) @ held
        script = [
            ("left", "closed", jar.pose, jar, lid),
            ("left", "closed", held, jar.moved(held), lid),
            ("right", "closed", lid.pose, jar.moved(held), lid),
            ("right", "open", capped, jar.moved(held), lid.moved(capped)),
        ]
        blank = Shown(arm="left", gripper="open", xyz=(0, 0, 0), objects=())
        return table, Demonstration(
            keyframes=[
                blank.moved(pose @ DOWN, arm=arm, gripper=gripper, objects=(TABLE, *things))
                for arm, gripper, pose, *things in script
            ]
        )

    task = learn({f"demo_{n}": show(n)[1] for n in range(4)}).task
    table, wanted = show(9)
    keyframes = reproduce(task, table.scene()).keyframes
    assert [(k.arm, k.gripper) for k in keyframes] == [(k.arm, k.gripper) for k in wanted.keyframes]
    for got, shown_there in zip(keyframes, wanted.keyframes, strict=True):
        assert got.xyz == pytest.approx(shown_there.xyz, abs=0.002)
