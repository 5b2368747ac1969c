"""Agglomerative clustering in rounds: each region joins the larger one that it surely belongs to.

The bar falls from round to round, so the doubtful pairs are judged last, as nearly whole objects.
"""

from collections.abc import Callable

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.perception.segmentation.merging.evidence import (
    BORDER_SUMS,
    PIXELS,
    SAMPLE_SIZE,
    SAMPLES,
    SIDE_SUMS,
    SIDES,
    PatchEvidence,
    RegionGraph,
)
from tamp_sampler_ros.perception.segmentation.merging.features import (
    distant_pairs,
    pair_features,
    region_features,
)
from tamp_sampler_ros.perception.segmentation.merging.network import Question

BARS = (3.0, 2.5, 2.0, 1.5, 1.0, 0.5, 0.0, -0.6, -1.2, -1.2, -1.2)
"""Log odds, by round. They end below 0, as real objects have more parts than generated ones."""
NEAR_ROUNDS = 2  # in which only regions with a common border are compared
Judge = Callable[[Question, Indices], tuple[Image, Image]]
"""Answers as `network.answer` does. It is also told each patch's region."""


@kernel
def _contract(patches: RegionGraph, region: Indices, count: int) -> RegionGraph:
    """The regions' graph, without the patches of region -1. Each pair has the smaller first."""
    sums, passed = np.zeros((count, patches.sums.shape[1])), np.zeros(count)
    samples, taken = np.empty((count, SAMPLE_SIZE, SAMPLES), np.float32), np.zeros(count, np.int64)
    for patch, i in enumerate(region):
        for k in range(sums.shape[1] if i >= 0 else 0):
            sums[i, k] += patches.sums[patch, k]
    for patch, i in enumerate(region):
        size = patches.sums[patch, PIXELS]
        while i >= 0 and taken[i] < SAMPLES:
            share = ((taken[i] + 0.5) / SAMPLES * sums[i, PIXELS] - passed[i]) / size
            if share >= 1:
                passed[i] += size
                break
            for k in range(SAMPLE_SIZE):
                samples[i, k, taken[i]] = patches.samples[patch, k, int(share * SAMPLES)]
            taken[i] += 1
    index, n = np.zeros((count, count), np.int16), 0
    pairs, borders = np.empty_like(patches.pairs), np.empty_like(patches.borders)
    for pair in range(len(patches.pairs)):
        i, j = region[patches.pairs[pair, 0]], region[patches.pairs[pair, 1]]
        if i == j:
            continue
        swap = (sums[i, PIXELS], i) > (sums[j, PIXELS], j)
        i, j = (j, i) if swap else (i, j)
        if index[i, j] == 0:
            pairs[n, 0], pairs[n, 1], borders[n] = i, j, 0.0
            index[i, j] = n = n + 1
        into, border = borders[index[i, j] - 1], patches.borders[pair]
        for k in range(SIDES):
            into[k] += border[k]
        for k in range(SIDES, BORDER_SUMS):
            into[SIDES + (k - SIDES + swap * SIDE_SUMS) % (2 * SIDE_SUMS)] += border[k]
    return RegionGraph(sums, samples, pairs[:n], borders[:n])


@kernel
def _join(region: Indices, count: int, ends: Indices, odds: Image, bar: float) -> int:
    """Put each region with its likeliest larger one, if over the bar. Returns how many remain."""
    parent, best = np.arange(count), np.full(count, bar)
    for pair in range(len(odds)):
        if odds[pair] > best[ends[0, pair]]:
            parent[ends[0, pair]], best[ends[0, pair]] = ends[1, pair], odds[pair]
    number = np.cumsum(parent == np.arange(count)) - 1
    for patch, i in enumerate(region):
        if i >= 0:
            while parent[i] != i:
                i = parent[i]
            region[patch] = number[i]
    return number[-1] + 1


def _ask(evidence: PatchEvidence, region: Indices, count: int, distant: bool) -> Question:
    graph = _contract(evidence.graph, region, count)
    regions, frames = region_features(graph)
    pairs = graph.pairs
    if distant:
        pairs = np.concatenate((pairs, distant_pairs(evidence, graph, frames)))
    weight = np.ones(len(pairs), np.float32)
    weight[: len(graph.pairs)] += graph.borders[:, PIXELS]
    return Question(regions, pair_features(evidence, graph, frames, pairs), pairs.T.copy(), weight)


def agglomerate(evidence: PatchEvidence, judge: Judge) -> tuple[Indices, Image]:
    """Each patch's region, or -1 if it is empty, and the judge's last word on each region."""
    present = evidence.graph.sums[:, PIXELS] > 0
    region, count = np.where(present, np.cumsum(present) - 1, -1), int(present.sum())
    judged = None
    for number, bar in enumerate((*BARS, np.inf)):
        if judged != (count, distant := number >= NEAR_ROUNDS):
            asked, judged = _ask(evidence, region, count, distant), (count, distant)
            same, kinds = judge(asked, region)
        count = _join(region, count, asked.ends, same, bar)
    return region, kinds
