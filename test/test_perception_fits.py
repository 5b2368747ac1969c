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


def test_a_shallow_tray_has_its_floor_where_that_is_seen():
    for seed in range(4):
        tray = box(
            "tray", 0, 0, "green", (0.33, 0.23, 0.035), yaw=seed, shape="container", wall=0.01
        )
        (seen,) = found(look(world_of(tray), camera=camera_at(1.2 + 0.1 * seed)).scene)
        assert seen.shape == "container"
        assert abs(seen.wall - 0.01) < 0.003
