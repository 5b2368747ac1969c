"""Segmentation of generated objects that are packed, piled and in bins, under varied cameras."""

import time

import numpy as np

from benchmarks.perception_scenes import count_extras, overlap
from benchmarks.report import seeds, show
from tamp_sampler_ros.perception.perceiver import Perceiver, warm_up
from tamp_sampler_ros.training.segmentation.heaps import LAYOUTS, random_scene
from tamp_sampler_ros.training.segmentation.photos import photograph


def measure(layout: str, seed: int) -> tuple[float, float, int, int, float] | None:
    """Overlap F, the share found, extras, objects and seconds. None if nothing is in view.

    The scenes are drawn as those of the training are, and are none of them.
    """
    random = np.random.default_rng([seed, 1])
    photo = photograph(random_scene(random, layout), random)
    photo.frame.depth[photo.robot] = 0
    truth = photo.truth * (photo.frame.depth > 0)
    if not (objects := np.count_nonzero(np.bincount(truth.ravel())[1:] >= 100)):
        return None
    start = time.thread_time()
    labels = Perceiver().update(photo.frame).labels
    seconds = time.thread_time() - start
    labels = labels * (photo.frame.depth > 0)
    return *overlap(labels, truth), count_extras(labels, truth), objects, seconds


def main(count: int = 50, seed: int = 0) -> None:
    warm_up()
    rows = []
    for layout in LAYOUTS:
        scores = [row for n in seeds(seed, count, layout) if (row := measure(layout, n))]
        whole, found, extras, objects, seconds = np.mean(scores, axis=0)
        shares = (f"{share:.2f}" for share in (whole, found, extras / objects))
        rows.append((layout, len(scores), f"{objects:.1f}", *shares, f"{1000 * seconds:.0f}"))
    show(
        "One frame of 448×352 pixels for each scene: means, and CPU time of all perception in ms",
        ("Layout", "Frames", "Objects", "Overlap F", "Found", "Extras", "Time"),
        rows,
    )
