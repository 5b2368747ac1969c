"""What a hand has put down is free of it, and seen, also in a tray of its own colour."""

from perceived import box, cell, cylinder, found, look, reach, world_of

from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.simulation.scenarios.household import household

TRAY = box("tray", 0.42, 0.3, "yellow", (0.3, 0.22, 0.035), shape="container", wall=0.01)


def test_an_apple_that_is_put_into_a_tray_of_its_colour_stays_in_sight():
    apple = household("apple", 1, 0.35, 0.05).model_copy(update={"attributes": {"color": "yellow"}})
    world, perceiver = world_of(apple, TRAY), Perceiver(cell())
    seen = min(found(look(world, perceiver).scene), key=lambda thing: thing.xyz[1])
    for xyz, finger in (
        ((0.35, 0.05, 0.03), 0.04),
        ((0.35, 0.05, 0.03), 0.03),
        ((0.42, 0.3, 0.04), 0.03),
        ((0.42, 0.3, 0.04), 0.04),
    ):
        perceiver.follow(reach(xyz, finger))
    world.put("apple", from_xyz_rpy((0.07, 0.25, 0.01)) @ apple.pose)
    after = look(world, perceiver)
    assert after.scene.find(seen.id).xyz[1] > 0.25
    assert seen.id not in after.unseen


def test_a_wide_open_hand_does_not_hold_a_can_that_nearly_fills_it():
    world = world_of(cylinder("can", 0.35, 0.3, radius=0.038, height=0.08))
    look(world, perceiver := Perceiver(cell()))
    for finger, holder in ((0.038, "left"), (0.04, None)):
        world.set_joints(reach((0.35, 0.3, 0.06), finger))
        assert [thing.held_by for thing in found(look(world, perceiver).scene)] == [holder]
