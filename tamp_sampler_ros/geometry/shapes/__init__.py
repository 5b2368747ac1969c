"""The geometry of scene objects, behind one interface: `shape_of(thing)` gives a `Shape`."""

from collections.abc import Callable
from functools import lru_cache

from tamp_sampler_ros.geometry.shapes.base import Shape
from tamp_sampler_ros.geometry.shapes.cells import Cells
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.geometry.shapes.container import Container
from tamp_sampler_ros.geometry.shapes.mesh import Mesh, load_mesh
from tamp_sampler_ros.geometry.shapes.primitives import Box, Cylinder, Sphere
from tamp_sampler_ros.geometry.shapes.voxels import Voxels
from tamp_sampler_ros.model.scene import SceneObject

__all__ = ["Shape", "forget_shapes", "shape_of"]

_box, _cylinder, _sphere, _container = map(lru_cache(1024), (Box, Cylinder, Sphere, Container))
_surface = lru_cache(64)(Columns.of_surface)
_heightmap, _points = lru_cache(64)(Cells.of_heights), lru_cache(64)(Cells.of_points)
_voxels = lru_cache(6)(Voxels)

_KINDS: dict[str, Callable[[SceneObject], Shape]] = {
    "box": lambda thing: _box(thing.size),
    "cylinder": lambda thing: _cylinder(thing.radius, thing.height),
    "sphere": lambda thing: _sphere(thing.radius),
    "container": lambda thing: _container(
        _box(thing.size) if thing.size else _cylinder(thing.radius, thing.height), thing.wall
    ),
    "surface": lambda thing: _surface(thing.heights, thing.undersides, thing.resolution),
    "heightmap": lambda thing: _heightmap(thing.heights, thing.resolution),
    "points": lambda thing: _points(thing.points, thing.resolution),
    "voxels": lambda thing: _voxels(thing.voxels, thing.resolution),
    "mesh": Mesh.of,
}


def shape_of(thing: SceneObject) -> Shape:
    """Objects with equal dimensions share one shape, and with it all that it has worked out."""
    return _KINDS[thing.shape](thing)


def forget_shapes() -> None:
    """Drop the shared shapes, so that a benchmark meets each one for the first time."""
    grids = _surface, _heightmap, _points, _voxels
    for shared in (_box, _cylinder, _sphere, _container, *grids, load_mesh):
        shared.cache_clear()
