"""Episodes become examples whose moves correspond one to one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd

import numpy as np
from scipy.optimize import linear_sum_assignment

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import separation
from tamp_sampler_ros.teaching.body import Body
from tamp_sampler_ros.teaching.episode import Episode, Moment, ObjectMove
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.sightings import SAME_TURN, STILL
from tamp_sampler_ros.teaching.wording import listed

SlotBinding = tuple[int, ...]
"""The object that plays one part in each example."""


class Contradiction(InputError):
    """The demonstrations cannot all be of one task. The message names those that differ."""

    def __init__(self, difference: str) -> None:
        super().__init__(f"the demonstrations contradict each other: {difference}")
        self.difference = difference


@dataclass(frozen=True, eq=False)
class Example:
    """The task done once: a whole episode, or one round of an episode that repeats it."""

    episode: Episode
    moves: list[ObjectMove]
    after: list[Moment]

    @property
    def layout(self) -> SceneTable:
        return self.episode.layout

    @cached_property
    def supports(self) -> list[int | None]:
        """For each move, the object that its part ends on or in, unless that is the table."""
        return [support(self.episode, move) for move in self.moves]


def clashes(a: SlotBinding, b: SlotBinding) -> bool:
    """Whether two slots are one object in some examples and two in others."""
    return a != b and any(i == j for i, j in zip(a, b, strict=True))


def support(episode: Episode, move: ObjectMove) -> int | None:
    if move.release is None:
        return None
    below = SceneTable(move.release.bodies).below(move.part)
    return None if below in episode.ground else below


def _is_idle(move: ObjectMove) -> bool:
    """Whether the part was put back where it was."""
    if move.release is None:
        return False
    poses = (moment.bodies[move.part].thing.pose for moment in (move.grasp, move.release))
    distance, angle = separation(*poses)
    return distance < STILL and angle < SAME_TURN


def _without_second_tries(episode: Episode) -> Episode:
    """Putting a part down and taking it again is one move, and putting it back is none."""
    moves: list[ObjectMove] = []
    for move in episode.moves:
        if moves and moves[-1].part == move.part:
            moves[-1] = replace(moves[-1], during=moves[-1].during + move.during)
            moves[-1].release = move.release
        else:
            moves.append(move)
    return replace(episode, moves=[move for move in moves if not _is_idle(move)])


def differing(episodes: Sequence[Episode], facts: Sequence[object], verb: str) -> Contradiction:
    """Name the episodes whose fact is not the usual one."""
    usual = Counter(facts).most_common(1)[0][0]
    pairs = list(zip(episodes, facts, strict=True))
    odd = [f"{episode.name} {verb.format(fact)}" for episode, fact in pairs if fact != usual]
    others = list(dict.fromkeys(episode.name for episode, fact in pairs if fact == usual))
    return Contradiction(
        f"{'; '.join(dict.fromkeys(odd))}, "
        f"but {listed(others)}{' each' * (len(others) > 1)} {verb.format(usual)}"
    )


def tidy(episodes: list[Episode]) -> list[Episode]:
    """Take out the slips that only some demonstrations have."""
    if len({len(episode.moves) for episode in episodes}) > 1:
        episodes = [_without_second_tries(episode) for episode in episodes]
    counts = [len(episode.moves) for episode in episodes]
    if 0 in counts and any(counts):
        raise differing(episodes, counts, "moves {} objects")
    holding = [sum(move.release is None for move in episode.moves) for episode in episodes]
    if len(set(holding)) > 1:
        raise differing(episodes, holding, "ends with {} objects in hand")
    return episodes


def periods(episodes: list[Episode]) -> list[int]:
    """The numbers of moves that one round could have, the largest first."""
    common = gcd(*(len(episode.moves) for episode in episodes))
    if any(move.release is None for episode in episodes for move in episode.moves):
        return [common]
    return [period for period in range(common, 0, -1) if common % period == 0] or [0]


def rounds(episodes: list[Episode], period: int) -> list[Example]:
    """What follows the last move belongs to the task only if an episode is a single round."""
    examples = []
    for episode in episodes:
        if len(episode.moves) == period:
            examples.append(Example(episode, episode.moves, episode.after))
        else:
            starts = range(0, len(episode.moves), period)
            examples += [Example(episode, episode.moves[n : n + period], []) for n in starts]
    return examples


def unlikeness(a: Body | None, b: Body | None) -> float:
    """The number of named attributes in which two objects differ, plus a little for their sizes."""
    if a is None or b is None:
        return 0.0 if a is b else 3.0
    named = [name for name, value in a.attributes.items() if not isinstance(value, float)]
    different = sum(a.attributes[name] != b.attributes.get(name) for name in named)
    return different + float(np.abs(np.log(a.grip.half / b.grip.half)).mean())


def _profile(example: Example, index: int) -> tuple[Body, Body | None, float]:
    move, base = example.moves[index], example.supports[index]
    part = example.layout.bodies[move.part]
    if base is None or move.release is None:
        return part, None, 0.0
    offset = move.release.bodies[move.part].centre - move.release.bodies[base].centre
    return part, example.layout.bodies[base], float(np.hypot(*offset[:2]))


def orders(examples: list[Example]) -> Iterator[list[Example]]:
    """The moves in the order shown, and then, if that differs, matched by what they handle."""
    yield examples
    count = len(examples[0].moves)
    first = [_profile(examples[0], index) for index in range(count)]
    matched = []
    for example in examples:
        costs = 0.05 * (1 - np.eye(count))
        for j in range(count):
            part, base, offset = _profile(example, j)
            for i, (its_part, its_base, its_offset) in enumerate(first):
                costs[i, j] += unlikeness(its_part, part) + unlikeness(its_base, base)
                costs[i, j] += abs(offset - its_offset) / STILL
        order = linear_sum_assignment(costs)[1]
        matched.append(replace(example, moves=[example.moves[j] for j in order]))
    if any(a.moves != b.moves for a, b in zip(examples, matched, strict=True)):
        yield matched
