"""Gives each tracked object its `category`, and keeps it, so that the model runs once for each."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.model.scene import PENDING, UNKNOWN, Scene, SceneObject
from tamp_sampler_ros.perception.camera.view import Colors
from tamp_sampler_ros.perception.recognition.cutouts import FEWEST_PIXELS, Cutout, cut_out

BETTER_VIEW = 2.0  # times the pixels that it was named by, for an object to be named again
OTHER_SIZE = (0.3, 0.01)  # a share of its size plus metres, by which it is another object
STRIDE = 3  # between the pixels that are counted
SIZES = ("length", "width", "height")


@dataclass
class _Naming:
    """Of one object: the pixels and metres that it had when it was last asked about.

    Its `size` is None once a hand has carried it, since it is then known to be the same object.
    """

    size: float | None
    pixels: int = 0
    category: str = UNKNOWN
    answer: Future[str] | None = None

    def current(self) -> str:
        """A name stands while a better view is looked at."""
        if self.answer and self.answer.done():
            self.category, self.answer = self.answer.result(), None
        return PENDING if self.answer and self.category == UNKNOWN else self.category

    def drop(self) -> None:
        if self.answer:
            self.answer.cancel()


def _size(thing: SceneObject) -> float:
    return max(float(thing.attributes.get(name, 0)) for name in SIZES)


class Recogniser:
    """Names the objects of one perceiver's scenes with `classify`.

    In the `background`, that runs on a thread of its own, and an object is `pending` until it has.
    """

    def __init__(self, classify: Callable[[Cutout], str], background: bool = False) -> None:
        self._classify, self._namings = classify, dict[str, _Naming]()
        self._worker = ThreadPoolExecutor(1, "recogniser") if background else None

    def update(self, scene: Scene, color: Colors, labels: Labels) -> Scene:
        """`scene` with categories. Label i marks its i-th object in `color`.

        Obstacles get none, and an object that has one, from the user's detector, keeps it.
        """
        counts = np.bincount(labels[::STRIDE, ::STRIDE].ravel(), minlength=len(scene.objects) + 1)
        earlier, self._namings = self._namings, {}
        for label, thing in enumerate(scene.objects, 1):
            if not thing.attributes or "category" in thing.attributes:
                continue
            size, pixels = _size(thing), int(counts[label]) * STRIDE**2
            naming = earlier.get(thing.id) or _Naming(size)
            if thing.held_by:
                naming.size = None
            elif naming.size and abs(size - naming.size) > np.dot(OTHER_SIZE, (naming.size, 1)):
                naming.drop()
                naming = _Naming(size)
            if not thing.held_by and pixels >= max(FEWEST_PIXELS, BETTER_VIEW * naming.pixels):
                self._ask(naming, cut_out(color, labels == label))
                naming.pixels = pixels
            self._namings[thing.id] = naming
        for gone in earlier.keys() - self._namings.keys():
            earlier[gone].drop()
        return self.named(scene)

    def _ask(self, naming: _Naming, cutout: Cutout) -> None:
        if self._worker:
            naming.drop()
            naming.answer = self._worker.submit(self._classify, cutout)
        else:
            naming.category = self._classify(cutout)

    def named(self, scene: Scene) -> Scene:
        """The last scene with the answers that have come since. It never waits."""

        def with_category(thing: SceneObject) -> SceneObject:
            if (naming := self._namings.get(thing.id)) is None:
                return thing
            attributes = thing.attributes | {"category": naming.current()}
            return thing.model_copy(update={"attributes": attributes})

        return scene.model_copy(update={"objects": tuple(map(with_category, scene.objects))})
