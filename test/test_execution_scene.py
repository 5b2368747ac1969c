"""What the scene monitor takes for a change, among objects that perception lists in pieces."""

from functools import cache

import pytest
from simulated import TABLE, load_cell
from surfaces import as_surface

from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.monitors.scene import SceneMonitor
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.scenarios.household import household

GREEN = {"color": "green"}


@cache
def surface(kind):
    return as_surface(household(kind, 0, 0.4, 0.3), attributes=GREEN)


def box(name, *xyz, color="green"):
    return SceneObject(id=name, shape="box", size=(0.03,) * 3, xyz=xyz, attributes={"color": color})


def shifted(thing, *xyz, **changes):
    return thing.moved(from_xyz_rpy(xyz) @ thing.pose, **changes)


def change(before, now, needed=()):
    """What two scenes in a row come to."""
    before, now = (Scene(objects=(TABLE, *things)) for things in (before, now))
    monitor = SceneMonitor(before, needed, 0.01)
    found = monitor.update(now, before, []) or monitor.update(now, before, [])
    return found and f"{found.thing.id} {found.change}"


def test_leaves_may_come_and_go():
    plant, leaf = surface("plant"), box("leaf", 0.5, 0.3, 0.15)
    assert not change([plant], [plant, leaf])
    assert not change([plant, leaf], [plant])
    assert not change([plant, leaf], [plant, shifted(leaf, -0.2, 0, 0)])
    assert change([plant, leaf], [plant], needed=[leaf]) == "leaf is gone from its place"


def test_real_changes_beside_a_plant_are_seen():
    plant, cube = surface("plant"), box("cube", 0.5, 0.3, 0.015)
    assert change([plant], [shifted(plant, 0.03, 0, 0)]) == "plant has moved"
    assert change([plant, cube], [plant, shifted(cube, 0, 0.03, 0)]) == "cube has moved"
    assert change([plant], [plant, box("red", 0.5, 0.3, 0.015, color="red")]) == "red has appeared"
    assert change([plant], [plant, shifted(cube, 0.2, 0, 0)]) == "cube has appeared"
    assert change([plant], []) == "plant is gone from its place"


def test_a_solid_is_no_fragment_of_another():
    cube, other = box("cube", 0.5, 0.3, 0.015), box("other", 0.54, 0.3, 0.015)
    assert change([cube], [cube, other]) == "other has appeared"
    assert change([cube, other], [cube]) == "other is gone from its place"


@pytest.mark.parametrize(("slid", "found"), [(0.0, None), (-0.03, "screwdriver has moved")])
def test_a_tool_whose_blade_is_not_seen_has_not_moved(slid, found):
    tool, cut = surface("screwdriver"), 14
    grids = {key: [row[:-cut] for row in getattr(tool, key)] for key in ("heights", "undersides")}
    handle = SceneObject(**dict(tool) | grids)
    handle = shifted(handle, slid - cut * tool.resolution / 2, 0, 0)
    assert change([tool], [handle], needed=[tool]) == found


def test_a_view_of_a_carried_bowl_is_no_new_object():
    held = shifted(surface("bowl"), 0, 0, 0.4, held_by="left")
    tall = [[height and height + 0.4 for height in row] for row in held.heights]
    view = SceneObject(**dict(surface("bowl")) | {"heights": tall, "undersides": None})
    view = shifted(view, 0, 0, 0.2, id="view")
    assert not change([held], [view])
    assert change([held], [shifted(view, 0.3, 0, 0)]) == "view has appeared"
    cell, hands = load_cell(), Hands(load_cell(), 0.12)
    hands.take("left", held, cell.home, 0.04)
    below = shifted(surface("bowl"), 0, 0, 0, id="below")
    seen = hands.into(Scene(objects=(view, below)), cell.home)
    assert [thing.id for thing in seen.objects] == ["below", "bowl"]
