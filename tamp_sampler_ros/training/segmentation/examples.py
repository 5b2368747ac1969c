"""Simulated frames as the merging sees them, and the questions that it asks about them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.perception.camera_state import CameraState
from tamp_sampler_ros.perception.placement import Placer
from tamp_sampler_ros.perception.segmentation.facets import find_facets
from tamp_sampler_ros.perception.segmentation.merging.agglomeration import agglomerate
from tamp_sampler_ros.perception.segmentation.merging.evidence import PatchEvidence
from tamp_sampler_ros.perception.segmentation.merging.network import Question, answer
from tamp_sampler_ros.perception.segmentation.segments import oversegment
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.supports.furniture import Furniture
from tamp_sampler_ros.perception.supports.layers import sort_pixels
from tamp_sampler_ros.training.segmentation.heaps import random_scene
from tamp_sampler_ros.training.segmentation.photos import NUMBERS, Photo, photograph

RANGE = 2.3  # metres, short of the backdrop
VIEWS = 2  # of each scene
PAIRS = 120  # a round with more is kept less often, as the first rounds are large and easy


class LabelledFrame(NamedTuple):
    """`truth` counts each patch's pixels on each object. Column 0 is for no object."""

    evidence: PatchEvidence
    truth: Image
    vessels: Flags


class Lesson(NamedTuple):
    """A question with its right answers, and how much each of them matters."""

    asked: Question
    same: Image
    same_weight: Image
    kinds: Image
    kinds_weight: Image


def _example(photo: Photo) -> LabelledFrame | None:
    """The walls of a bin are left in, as they are when perception does not recognise it."""
    settings = Settings(max_range=RANGE)
    camera, furniture = CameraState("", None, settings), Furniture(None, settings.max_object_size)
    shot = camera.expose(photo.frame, None, ())._replace(robot=photo.robot)
    placed = Placer(furniture, settings).place(camera, shot)
    if isinstance(placed, str) or placed.plane is None:
        return None
    view, color, height = placed.view, shot.color, settings.max_object_size
    zoning = sort_pixels(view, color, shot.robot, furniture, placed.plane, height, 0.0)
    zone, unlike, level = zoning.zone, zoning.layers[0].unlike, zoning.layers[0].level
    facets = find_facets(view, zone, level)
    if len(facets.area) < 3:
        return None
    _, patches, evidence = oversegment(view, color, zone, unlike, level, facets)
    count = len(patches.facet)
    truth = np.bincount((patches.labels * NUMBERS + photo.truth).ravel(), minlength=count * NUMBERS)
    return LabelledFrame(
        evidence,
        truth.reshape(count, -1)[:, : len(photo.vessels)].astype(np.float32),
        photo.vessels,
    )


def examples(seed: int) -> Iterator[LabelledFrame]:
    """Those views of one scene in which perception finds the support."""
    random = np.random.default_rng(seed)
    scene = random_scene(random)
    for _ in range(VIEWS if scene else 0):
        if example := _example(photograph(scene, random)):
            yield example


def lessons(
    example: LabelledFrame, weights: Mapping[str, Image] | None, random: Generator
) -> list[Lesson]:
    """Rounds of the merging as a network with these weights leads it, or else as the truth does.

    So the network is trained on the regions that it makes itself (DAgger).
    """
    kept = []

    def judge(asked: Question, region: Indices) -> tuple[Image, Image]:
        counts = np.zeros((len(asked.regions) + 1, example.truth.shape[1]), np.float32)
        np.add.at(counts, region, example.truth)
        owner, size, sure = counts[:-1].argmax(1), counts[:-1].sum(1), counts[:-1].max(1)
        same, objects = owner[asked.ends[0]] == owner[asked.ends[1]], owner > 0
        matters = np.sqrt(size.clip(max=2500)) / 15 * (sure / size) ** 2
        kinds = np.c_[objects, example.vessels[owner]]
        if len(same) and random.random() * len(same) < PAIRS:
            stake = matters[asked.ends[0]] * (sure / size)[asked.ends[1]]
            stake *= np.where(objects[asked.ends].any(0), 1, 0.2).astype(np.float32)
            kept.append(Lesson(asked, same, stake, kinds, matters[:, None] * (1, 0.4)))
        noise = random.standard_normal(len(same), np.float32)
        if weights is None:
            return np.where(same, 1 + 1.5 * noise, -9).astype(np.float32), kinds
        odds, kinds = answer(weights, asked)
        return odds + 0.5 * noise, kinds

    agglomerate(example.evidence, judge)
    return kept
