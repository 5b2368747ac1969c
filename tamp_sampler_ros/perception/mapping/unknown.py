"""Questions to the occupancy map that a scene lists among its objects."""

from collections.abc import Iterable

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.gjk import BOX
from tamp_sampler_ros.geometry.pieces import primitive
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.voxels import Voxels
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.bodies import PASS, take_out
from tamp_sampler_ros.perception.mapping.lattice import Lattice, packed, positions


def unknown_space(objects: Iterable[SceneObject]) -> list[tuple[SceneObject, Voxels]]:
    """The parts of a map that no camera has seen, with their shapes. None without a map."""
    parts = ((thing, shape_of(thing)) for thing in objects if thing.unknown)
    return [(thing, shape) for thing, shape in parts if isinstance(shape, Voxels)]


def is_unknown(objects: Iterable[SceneObject], points: Array) -> Flags:
    """Which world points (n, 3) are in unknown space.

    Space in a listed object, or in its hidden volume, is not: those stand for it.
    """
    found = np.zeros(len(points), bool)
    for thing, shape in unknown_space(objects):
        local = transform(invert(thing.pose), points)
        outside = (abs(local - shape.centre) > np.divide(shape.extent, 2)).any(axis=1)
        found |= outside | shape.contains(local)
    return found


def frontier(objects: Iterable[SceneObject]) -> Array:
    """The middles (n, 3) of the unknown voxels that have a known one beside them."""
    parts = (transform(thing.pose, shape.frontier) for thing, shape in unknown_space(objects))
    return np.vstack([np.empty((0, 3)), *parts])


def unknown_near(
    objects: Iterable[SceneObject], worlds: Iterable[CollisionModel], reach: float
) -> Array:
    """The middles (n, 3) of the unknown voxels within `reach` metres of what moves in `worlds`."""
    maps = []
    for thing, shape in unknown_space(objects):
        step = shape.resolution
        lattice, cube = Lattice((step / 2,) * 3, step), primitive(BOX, (step / 2,) * 3).pieces[0]
        maps.append((thing.pose, lattice, cube, bits := packed(shape.grid), bits.copy()))
    for world in worlds if maps else ():
        reaches = np.where(world.bodies["moves"], reach, PASS)
        for pose, lattice, cube, _, left in maps:
            bodies = world.bodies.copy()
            bodies["world"] = invert(pose) @ bodies["world"]
            take_out(lattice, left, world._replace(bodies=bodies), reaches, cube)
    found = (transform(pose, positions(at, bits ^ left)) for pose, at, _, bits, left in maps)
    return np.vstack([np.empty((0, 3)), *found])
