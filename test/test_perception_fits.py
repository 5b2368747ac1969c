"""Solids that nearly fit, but would mislead the planner."""

from perceived import box, camera_at, cylinder, found, look, world_of

from tamp_sampler_ros.simulation.scenarios.household import household


def test_apples_are_surfaces_from_afar_and_cubes_and_cans_are_not():
    for seed in range(5):
        apples = [household("apple", 4 * seed + k, 0.13 * k - 0.1, 0.1) for k in range(4)]
        apples = [each.model_copy(update={"id": f"apple {k}"}) for k, each in enumerate(apples)]
        solids = box("cube", 0, -0.1, yaw=seed), cylinder("can", 0.2, -0.1, "red", 0.025, 0.05)
        scene = look(world_of(*apples, *solids), camera=camera_at(1.2 + 0.2 * (seed % 2))).scene
        assert all(thing.solid == (thing.xyz[1] < 0) for thing in found(scene))
        assert len(found(scene)) == 6


def test_flat_boxes_on_the_table_are_level_from_afar():
    for seed in range(4):
        pads = [
            box(f"pad {k}", 0.25 * k - 0.2, 0, size=(0.16, 0.16, 0.02), yaw=seed) for k in range(3)
        ]
        seen = found(look(world_of(*pads), camera=camera_at(1.0 + 0.15 * seed)).scene)
        assert [(thing.shape, *thing.rpy[:2]) for thing in seen] == [("box", 0, 0)] * 3
