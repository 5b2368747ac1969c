"""What the demonstrations leave undecided, and where they contradict each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import log1p

import numpy as np

from tamp_sampler_ros.model.task import Allowed
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.learning import attribute_hypotheses
from tamp_sampler_ros.teaching.learning.alignment import Contradiction, SlotBinding, unlikeness
from tamp_sampler_ros.teaching.learning.evidence import Evidence, Hypothesis
from tamp_sampler_ros.teaching.learning.pose_fitting import FREE
from tamp_sampler_ros.teaching.learning.referencing import ReferenceFit
from tamp_sampler_ros.teaching.learning.rule_learning import RuleLearner
from tamp_sampler_ros.teaching.sightings import STILL
from tamp_sampler_ros.teaching.wording import listed

ALIKE = 0.15  # objects whose `unlikeness` is below this cannot be told apart
MAX_LEFT_OUT = 12  # with more examples, the search for one that is wrong takes too long


def _say(hypotheses: list[Hypothesis]) -> str:
    return listed([str(h) for h in hypotheses])


def _twin_scenes(a: SceneTable, b: SceneTable) -> bool:
    return len(a) == len(b) and all(
        any(
            np.linalg.norm(one.centre - other.centre) < STILL and unlikeness(one, other) < ALIKE
            for other in b.bodies
        )
        for one in a.bodies
    )


def check_choices(learner: RuleLearner) -> None:
    """Raise Contradiction for different choices in one scene, or for one that breaks a rule."""
    evidence, rule = learner.evidence, learner.rule
    names = [example.episode.name for example in evidence.examples]
    for i, j in combinations(range(len(names)), 2):
        a, b = evidence.layouts[i], evidence.layouts[j]
        for slot, binding in evidence.bindings.items() if a is not b and _twin_scenes(a, b) else ():
            if unlikeness(a.bodies[binding[i]], b.bodies[binding[j]]) > ALIKE:
                raise Contradiction(
                    f"in the same scene, {names[i]} takes "
                    f"{a.ids[binding[i]]} as {slot} and {names[j]} takes {b.ids[binding[j]]}; "
                    "if either will do, learn with --several any"
                )
    if not 4 <= len(names) <= MAX_LEFT_OUT or (
        rule.complete and (rule.cost < 4 or all(h.firm for h in learner.needed))
    ):
        return
    suspects = []
    for odd in range(len(names)):
        rest = RuleLearner(evidence.without(odd), deliberate=True).rule
        row = evidence.chosen[odd : odd + 1]
        broken = [h for h in rest.hypotheses if h.firm and not evidence.passes(row, h, odd)[0]]
        if rest.complete and broken and rest.cost < (rule.cost - 4 if rule.complete else 6):
            suspects.append((rest.cost, names[odd], _say(broken)))
    if suspects:
        _, name, words = min(suspects)
        raise Contradiction(
            f"in all but {name}, {words}; "
            f"leave {name} out or, if the choice of objects is free, learn with --several any"
        )


def _exceptions(evidence: Evidence, equal: list[tuple[str, str]]) -> Iterator[str]:
    for slot, binding in evidence.bindings.items() if len(evidence.examples) > 3 else ():
        for name, seen in attribute_hypotheses.labels(evidence, binding).items():
            (usual, _), *rare = Counter(seen).most_common()
            if (
                len(rare) == 1
                and rare[0][1] == 1
                and name not in attribute_hypotheses.CIRCUMSTANCES
                and (slot, name) not in equal
            ):
                odd = evidence.examples[seen.index(rare[0][0])].episode.name
                yield (
                    f"The {name} of {slot} is {usual} in all but {odd}, so it is taken not to "
                    f"matter. If that was a slip, learn again without {odd}."
                )


def _about_condition(learner: RuleLearner, hypothesis: Hypothesis) -> Iterator[str]:
    evidence, rule = learner.evidence, learner.rule
    (((slot, name), condition),) = hypothesis.conditions.items()
    if not isinstance(condition, Allowed):
        without = evidence.counts([other for other in rule.hypotheses if other is not hypothesis])
        decided = sum(without) > sum(rule.negatives)
        if not decided and name != "shape" and condition != slot.rstrip("_0123456789"):
            yield (
                f"The {name} of {slot} was always {condition}, so the task demands it, though no "
                f"choice hung on it. If it does not matter, show one with another {name}."
            )
    elif hypothesis.cost and not condition.one_of:
        seen = evidence.numbers(evidence.bindings[slot], name)
        yield (
            f"The {name} of {slot} was shown from {seen.min():.4g} to {seen.max():.4g}, and its "
            "limit is put halfway to the nearest one passed over. To place it exactly, show an "
            "object near the limit."
        )


def undecided(learner: RuleLearner) -> Iterator[str]:
    """Each ambiguity, with the demonstration that would settle it."""
    evidence, rule = learner.evidence, learner.rule
    if len(evidence.examples) < 3:
        yield (
            "Fewer than three demonstrations cannot show that one size or number follows another: "
            "two points fit any line. If one should, show a third with other sizes."
        )
    open_in = [e.episode.name for e, n in zip(evidence.examples, rule.negatives, strict=True) if n]
    if open_in and learner.deliberate:
        yield (
            f"The rule also allows other objects than those chosen in {listed(open_in)}, and such "
            "scenes will be ambiguous. If any will do, learn with --several any or repeat. If not, "
            "show the task again with the right and a wrong object differing only in what matters."
        )
    if learner.runner_up and max(h.cost for h in learner.needed) > 0.5:
        kept = [h for h in learner.needed if h not in learner.runner_up.hypotheses]
        other = [h for h in learner.runner_up.hypotheses if h.cost and h not in learner.needed]
        yield (
            f"The task says that {_say(kept)}, but the choices are explained as well if "
            f"{_say(other)}. Show a scene in which the two point to different objects."
        )
    for hypothesis in learner.needed:
        without = evidence.counts([h for h in learner.best if h is not hypothesis])
        gain = sum(map(log1p, without)) - sum(map(log1p, evidence.counts(learner.best)))
        if not hypothesis.firm and hypothesis.constraints and gain < hypothesis.cost + 2:
            yield (
                f"That {hypothesis} explains the choices, but so few could be explained by luck. "
                "Show more scenes in which it decides, or one that breaks it."
            )
    for hypothesis in learner.unneeded[:3]:
        yield (
            f"In every demonstration {hypothesis}, but no choice hung on it, so it is taken for a "
            "coincidence. If it matters, show a scene with a candidate that breaks only this."
        )
    for hypothesis in rule.hypotheses:
        if hypothesis.conditions and not hypothesis.cue:
            yield from _about_condition(learner, hypothesis)
    equal = [c for h in rule.hypotheses for c in h.constraints if isinstance(c, dict)]
    yield from _exceptions(evidence, [term for each in equal for term in each.items()])


def about_categories(evidence: Evidence) -> Iterator[str]:
    """A chosen object without a known category keeps its slot from getting one."""
    for slot, binding in evidence.bindings.items():
        things = [
            layout.bodies[n].thing for layout, n in zip(evidence.layouts, binding, strict=True)
        ]
        if names := [
            example.episode.name
            for example, thing in zip(evidence.examples, things, strict=True)
            if "category" in thing.attributes and thing.category is None
        ]:
            yield (
                f"The category of {slot} is unknown in {listed([*dict.fromkeys(names)])}, so the "
                "task takes one of any category. If that matters, name it and show it again."
            )


def about_places(
    bindings: Mapping[SlotBinding, str], places: Sequence[ReferenceFit]
) -> Iterator[str]:
    """A place off the centre of references of one size could as well be measured from an edge."""
    unsure: dict[str, None] = {}
    for place in places:
        sides = np.ptp([sample.frame.half[:2] for sample in place.samples], axis=0)
        for fit, varied in zip(place.position, sides, strict=False):
            if place.binding and fit.value and fit.align == "centre" and varied < FREE / 2:
                unsure[bindings[place.binding]] = None
    for slot in unsure:
        yield (
            f"Places are measured from the centre of {slot}, whose size never changed. If they "
            "should follow its edges, show one of another size."
        )
