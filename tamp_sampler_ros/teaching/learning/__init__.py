"""Demonstrations become a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, read_yaml, save
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.task import Constraint, Linear, Several, Spatial, Step, Task
from tamp_sampler_ros.teaching.episode import Episode, read_episode
from tamp_sampler_ros.teaching.learning import alignment, ambiguities, attribute_hypotheses
from tamp_sampler_ros.teaching.learning.alignment import Contradiction, Example, SlotBinding
from tamp_sampler_ros.teaching.learning.evidence import Evidence, Hypothesis
from tamp_sampler_ros.teaching.learning.pose_fitting import FREE
from tamp_sampler_ros.teaching.learning.rule_learning import RuleLearner
from tamp_sampler_ros.teaching.learning.step_learning import StepLearner
from tamp_sampler_ros.teaching.wording import say_task

MAX_DEMONSTRATIONS = 50
MAX_MOVES = 12  # in one round
KINDS = {"category", "class", "kind", "type"}  # the attributes that name a slot best


@dataclass(frozen=True)
class Learned:
    """`undecided` has what the demonstrations leave open, and which further one would settle it."""

    task: Task
    undecided: tuple[str, ...]

    def __str__(self) -> str:
        lines = "".join(f"\n  - {ambiguity}" for ambiguity in self.undecided)
        return say_task(self.task) + (f"\nUndecided:{lines}" if lines else "")


def learn(demonstrations: Mapping[str, Demonstration], several: Several | None = None) -> Learned:
    """Learn a task. InputError names the demonstrations that do not agree.

    Args:
        demonstrations: 1 to 50, by the names that messages use. Metres and radians, in the world.
        several: What the task does when several choices fit. By default it repeats if the
            demonstrations do one thing different numbers of times, and otherwise asks.
    """
    if not 1 <= len(demonstrations) <= MAX_DEMONSTRATIONS:
        raise InputError(f"give 1 to {MAX_DEMONSTRATIONS} demonstrations")
    episodes = alignment.tidy([read_episode(*each) for each in demonstrations.items()])
    examples, steps = _align(episodes, several)
    if len(examples) > len(episodes):
        several = several or "repeat"
    numbered = steps.steps()
    if not numbered:
        raise InputError(
            f"{', '.join(demonstrations)}: no gripper closes on an object, and no pose is shared; "
            "a mesh or a sphere is an object only if it has a mass"
        )
    parts = {step.grasp for step in numbered}
    roles = ["part" if str(n) in parts else "place" for n in range(len(steps.bindings))]
    names = _names(Evidence(examples, {}), steps.bindings, roles)
    evidence = Evidence(examples, dict(zip(names, steps.bindings, strict=True)))
    learner = RuleLearner(evidence, deliberate=several in (None, "ask"))
    if learner.deliberate:
        ambiguities.check_choices(learner)
    task = _task(
        evidence, learner.rule.hypotheses, [_renamed_step(s, names) for s in numbered], several
    )
    places = ambiguities.about_places(dict(zip(steps.bindings, names, strict=True)), steps.places)
    unnamed = ambiguities.about_categories(evidence)
    return Learned(task, (*ambiguities.undecided(learner), *places, *unnamed))


def _fit(episodes: list[Episode], period: int) -> tuple[list[Example], StepLearner]:
    """The order of moves in which the examples agree best."""
    fits: list[tuple[float, list[Example], StepLearner]] = []
    faults = []
    for examples in alignment.orders(alignment.rounds(episodes, period)):
        try:
            steps = StepLearner(examples)
        except Contradiction as fault:
            faults.append(fault)
            continue
        evidence = Evidence(examples, {})
        shared = sum(len(attribute_hypotheses.constants(evidence, b)) for b in steps.bindings)
        cost = (
            sum(place.cost for place in steps.places)
            - (len(examples) - 1) * shared
            + 2 * bool(fits)
        )
        fits.append((cost, examples, steps))
    if not fits:
        raise faults[0]
    return min(fits, key=lambda fit: fit[0])[1:]


def _align(episodes: list[Episode], several: Several | None) -> tuple[list[Example], StepLearner]:
    """Each episode as one example or, where they repeat one round, as several."""
    counts = [len(episode.moves) for episode in episodes]
    uneven = len(set(counts)) > 1
    periods = [period for period in alignment.periods(episodes) if period <= MAX_MOVES]
    fault: InputError = InputError(f"a task has at most {MAX_MOVES} moves, and may repeat them")
    if uneven:
        fault = odd = alignment.differing(episodes, counts, "moves {} objects")
        lone = len(counts) > 3 and max(map(counts.count, counts)) == len(counts) - 1
        if lone and several != "repeat":
            raise Contradiction(
                f"{odd.difference}; if the task repeats, learn with --several repeat"
            )
    for period in sorted(periods) if several == "repeat" or uneven else periods:
        whole = not uneven and period == counts[0]
        try:
            examples, steps = _fit(episodes, period)
        except Contradiction as error:
            fault = error if whole else fault
            continue
        if whole or _is_a_round(examples, steps, exact=not uneven):
            return examples, steps
    raise fault


def _is_a_round(examples: list[Example], steps: StepLearner, exact: bool) -> bool:
    """Whether all rounds do the same: each on an object, or at one place from an object."""
    for index, fitted in enumerate(steps.places):
        rests = fitted.binding == tuple(example.supports[index] for example in examples)
        if fitted.half_range > 2 * FREE and (exact or not rests):
            return False
    return True


def _names(evidence: Evidence, bindings: Sequence[SlotBinding], roles: Sequence[str]) -> list[str]:
    """A name for each slot: its kind if it has one, or else its role, numbered where needed."""
    stems = []
    for binding, role in zip(bindings, roles, strict=True):
        shared = attribute_hypotheses.constants(evidence, binding)
        telling = sorted(
            shared.keys() - attribute_hypotheses.LOOKS, key=lambda name: (name not in KINDS, name)
        )
        kinds = [
            kind for name in telling if isinstance(kind := shared[name], str) and kind.isalpha()
        ]
        stems.append(kinds[0][:40] if kinds else role)
    return [
        f"{stem}_{stems[: index + 1].count(stem)}" if stems.count(stem) > 1 else stem
        for index, stem in enumerate(stems)
    ]


def _renamed_step(step: Step, names: Sequence[str]) -> Step:
    slots = {key: getattr(step, key) for key in ("grasp", "carry", "release", "reference")}
    return step.model_copy(update={k: names[int(slot)] for k, slot in slots.items() if slot})


def _renamed(constraint: Constraint, names: Mapping[str, str]) -> Constraint:
    if isinstance(constraint, Spatial):
        return constraint.model_copy(
            update={"slot": names[constraint.slot], "to": names[constraint.to]}
        )
    if isinstance(constraint, Linear):
        x, y = ((names[slot], attribute) for slot, attribute in (constraint.x, constraint.y))
        return constraint.model_copy(update={"x": x, "y": y})
    return {names[slot]: attribute for slot, attribute in constraint.items()}


def _task(
    evidence: Evidence, hypotheses: Sequence[Hypothesis], steps: list[Step], several: Several | None
) -> Task:
    slots: dict[str, dict[str, Any]] = {slot: {} for slot in evidence.bindings}
    constraints: list[Constraint] = []
    for hypothesis in hypotheses:
        names = {slot: slot for slot in evidence.bindings}
        for slot, binding in hypothesis.situational.items():
            stem = _names(evidence, [binding], ["cue"])[0]
            options = [stem, *(f"{stem}_{number}" for number in range(2, len(slots) + 3))]
            names[slot] = next(option for option in options if option not in slots)
            slots[names[slot]] = {}
        for (slot, attribute), condition in hypothesis.conditions.items():
            slots[names[slot]][attribute] = condition
        constraints += [_renamed(constraint, names) for constraint in hypothesis.constraints]
    groups = {"spatial": Spatial, "equal": dict, "linear": Linear}
    fields = {key: [c for c in constraints if isinstance(c, kind)] for key, kind in groups.items()}
    return parse(
        Task, {"several": several or "ask", "slots": slots, "steps": steps, **fields}, "task"
    )


def learn_files(paths: Sequence[Path], out: Path, several: Several | None = None) -> Learned:
    """Learn from demonstration files, and write the task. No other kind of file is overwritten."""
    for number, path in enumerate(paths[:MAX_DEMONSTRATIONS]):
        if path.resolve() in [earlier.resolve() for earlier in paths[:number]]:
            raise InputError(f"{path}: it is given twice")
    if out.is_file() and out.stat().st_size:
        old = read_yaml(out)
        if not isinstance(old, dict) or "slots" not in old:
            raise InputError(f"{out}: it exists and is no task file; write the task elsewhere")
    learned = learn({str(path): load(Demonstration, path) for path in paths}, several)
    save(learned.task, out)
    return learned
