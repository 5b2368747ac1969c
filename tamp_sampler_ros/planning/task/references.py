"""From goals that describe objects, or sets of them, to goals that give ids. Nothing is guessed."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.stacking.heaps import heap, is_hollow
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import (
    MOVED,
    RELATIONS,
    Description,
    Goal,
    Place,
    handled_by,
    in_words,
    references,
)
from tamp_sampler_ros.model.plan import Left
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import MAX_GOALS, Problem
from tamp_sampler_ros.model.scene import PENDING, UNKNOWN, SceneObject
from tamp_sampler_ros.planning.naming import left_behind, listed

NEAR = 0.03  # metres from an object's bounds within which a point is `near` it
Things = Sequence[SceneObject]


class Unresolved(Exception):
    """A description fits no object, or several."""

    def __init__(self, cause: Literal["no_match", "ambiguous"], field: str, why: str) -> None:
        super().__init__(f"{field}: {why}")
        self.cause, self.field, self.why = cause, field, why

    def left(self, number: int, goal: Goal) -> Left:
        name = in_words(next(iter(references(goal).values())))
        return Left(goal=number, called=name, cause=self.cause, reason=self.why)


class Resolved(NamedTuple):
    """`goals[i]` gives ids, and comes from the goal `numbers[i]` of the request.

    The ids that are `kept` are of sets' objects that lie at their destinations already.
    """

    goals: tuple[Goal, ...]
    numbers: tuple[int, ...]
    left: tuple[Left, ...] = ()
    kept: frozenset[str] = frozenset()


def is_set(goal: Goal) -> bool:
    return isinstance(goal, Place) and goal.every


def is_optional(goal: Goal) -> bool:
    return getattr(goal, "optional", False)


def is_by_category(goals: Sequence[Goal]) -> bool:
    """Whether any of them needs to know what kinds of object there are."""

    def asks(wanted: str | Description | None) -> bool:
        if not isinstance(wanted, dict):
            return False
        return "category" in wanted or any(asks(wanted.get(key)) for key in RELATIONS)

    return any(asks(wanted) for goal in goals for wanted in references(goal).values())


def is_loose(thing: SceneObject) -> bool:
    """Whether a person would take it for an object, even if too little is seen to move it."""
    return not (thing.fixed or thing.hidden_by) or "partly_out_of_view" in thing.attributes


def _has(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return any(_has(value, each) for each in wanted)
    if isinstance(wanted, dict):
        number = isinstance(value, int | float) and not isinstance(value, bool)
        return number and wanted.get("min", value) <= value <= wanted.get("max", value)
    if isinstance(value, str) or isinstance(wanted, str):
        return value is not None and str(value).casefold() == str(wanted).casefold()
    return bool(value == wanted) and isinstance(value, bool) == isinstance(wanted, bool)


def _fits(thing: SceneObject, key: str, wanted: Any) -> bool:
    if key == "id":
        return bool(thing.id == wanted)
    if key == "near":
        point: Array = wanted
        return shape_of(thing).covers(thing.pose, point, NEAR)
    return _has(thing.attributes.get(key, thing.shape if key == "shape" else None), wanted)


def has_attributes(thing: SceneObject, wanted: Description) -> bool:
    """Whether it fits all but `in` and `on`."""
    return all(_fits(thing, key, value) for key, value in wanted.items() if key not in RELATIONS)


def fitting(wanted: Description, candidates: Things, things: Things, field: str) -> Things:
    """The `candidates` that fit, in a scene of `things`. Raises Unresolved for `in` or `on`."""
    found = [thing for thing in candidates if has_attributes(thing, wanted)]
    for relation in (key for key in RELATIONS if key in wanted):
        base = the_one(wanted[relation], relation, things, f"{field}.{relation}")
        loose = [thing for thing in things if is_loose(thing)]
        there = {thing.id for thing in heap(base, loose)}
        if relation == "on":  # what is in a bin is not on the table
            bins = [o for o in things if o.shape == "container" and o is not base and is_hollow(o)]
            there -= {thing.id for container in bins for thing in heap(container, loose)}
        found = [thing for thing in found if thing.id in there]
    return found


def _candidates(role: str, things: Things) -> tuple[Things, str]:
    """What could be meant under a key, and a word for it."""
    if role in MOVED:
        return [thing for thing in things if is_loose(thing)], "loose object"
    real = [o for o in things if not o.unseen and (o.support or o.solid)]
    if role in ("into", "in"):
        return [thing for thing in real if is_hollow(thing)], "container"
    return real, "object"


def none_fits(wanted: Description, role: str, things: Things, field: str) -> Unresolved:
    candidates, kind = _candidates(role, things)
    there = listed(candidates, list(wanted))
    return Unresolved("no_match", field, f"no {kind} fits {in_words(wanted)}; there is {there}")


def the_one(
    wanted: str | Description, role: str, things: Things, field: str, taken: Collection[str] = ()
) -> SceneObject:
    """The object that is meant under the key `role`. Those that are `taken` have other roles."""
    if isinstance(wanted, str):
        if named := next((thing for thing in things if thing.id == wanted), None):
            return named
        raise InputError(f"{field}: {unknown('object', wanted, (thing.id for thing in things))}")
    candidates, kind = _candidates(role, things)
    found = fitting(wanted, [o for o in candidates if o.id not in taken], things, field)
    if not found:
        raise none_fits(wanted, role, things, field)
    if len(found) > 1:
        advice = "add an attribute or near" + (", or say every" if role == "place" else "")
        why = f"{len(found)} {kind}s fit {in_words(wanted)}: {listed(found, list(wanted))}"
        raise Unresolved("ambiguous", field, f"{why}; {advice}")
    return found[0]


def with_ids(goal: Goal, things: Things, field: str) -> Goal:
    """A goal that is no set. What can only be one of its objects is not the other as well."""
    wanted, ids = references(goal), dict[str, str]()
    for last in (False, True):
        for role in [role for role in wanted if role not in ids]:
            try:
                ids[role] = the_one(wanted[role], role, things, f"{field}.{role}", ids.values()).id
            except Unresolved as error:
                if last or error.cause == "no_match":
                    raise
    return goal.model_copy(update=ids)


def destination(goal: Place, things: Things, field: str) -> SceneObject:
    role = "onto" if goal.onto else "into"
    return the_one(getattr(goal, role), role, things, f"{field}.{role}")


def members(
    goal: Place, things: Things, taken: Collection[str], field: str
) -> tuple[Things, Things]:
    """What a set has that is still to be moved, and what is at its destination already.

    The destination itself, and what is `taken` by other goals, is in neither.
    """
    assert isinstance(goal.place, dict)
    base, loose = destination(goal, things, field), _candidates("place", things)[0]
    free = [thing for thing in loose if thing.id not in taken and thing is not base]
    there = {thing.id for thing in heap(base, loose)}
    if goal.onto and not is_hollow(base):
        there = {thing.id for thing in fitting({"on": base.id}, loose, things, field)}
    to_do = [o for o in fitting(goal.place, free, things, f"{field}.place") if o.id not in there]
    return to_do, [o for o in free if o.id in there and has_attributes(o, goal.place)]


def is_by_place_alone(wanted: Description) -> bool:
    """Such a set may well be empty. One of a kind that is nowhere is more likely misspelt."""
    return wanted.keys() <= {*RELATIONS}


def unrecognised(goal: Place, number: int, things: Things, taken: Collection[str]) -> list[Left]:
    """The objects that would be in a set but for their category, which is not known."""
    assert isinstance(goal.place, dict)
    if _has(UNKNOWN, goal.place.get("category", UNKNOWN)):
        return []
    doubtful = goal.model_copy(update={"place": goal.place | {"category": [UNKNOWN, PENDING]}})
    return [
        left_behind(number, thing, "unrecognised", "its category is not known")
        for thing in members(doubtful, things, taken, f"goals[{number}]")[0]
    ]


def _expanded(
    goal: Place, things: Things, taken: Collection[str], field: str
) -> tuple[list[Goal], Things]:
    """A goal for each member of a set, from the top down, and the members that need none."""
    assert isinstance(goal.place, dict)
    to_do, done = members(goal, things, taken, field)
    claimed = any(has_attributes(thing, goal.place) for thing in things if thing.id in taken)
    if not (to_do or done or claimed or is_by_place_alone(goal.place)):
        raise none_fits(goal.place, "place", things, f"{field}.place")
    base = {"onto" if goal.onto else "into": destination(goal, things, field).id, "every": False}
    ordered = sorted(to_do, key=lambda thing: -shape_of(thing).top(thing.pose))
    return [goal.model_copy(update=base | {"place": thing.id}) for thing in ordered], done


def resolve(goals: Sequence[Goal], things: Things, sets: bool = True) -> Resolved:
    """Raises Unresolved, but for an optional goal. Without `sets`, those are left out.

    A set has nothing that a goal for one object, or an earlier set, moves.
    """
    if all(isinstance(name, str) for goal in goals for name in references(goal).values()):
        return Resolved(tuple(goals), tuple(range(len(goals))))
    found, left = list[tuple[Goal, int]](), list[Left]()
    kept = frozenset[str]()
    for number, goal in sorted(enumerate(goals), key=lambda item: is_set(item[1])):
        try:
            if not (isinstance(goal, Place) and goal.every):
                found.append((with_ids(goal, things, f"goals[{number}]"), number))
            elif sets:
                taken = handled_by(each for each, _ in found) | kept
                more, done = _expanded(goal, things, taken, f"goals[{number}]")
                found += [(each, number) for each in more]
                kept |= {thing.id for thing in done}
                left += unrecognised(goal, number, things, taken)
        except Unresolved as error:
            if not is_optional(goal):
                raise
            left.append(error.left(number, goal))
    if len(found) > MAX_GOALS:
        raise InputError(f"goals: the sets have more objects than the limit of {MAX_GOALS}")
    moved = handled_by(goal for goal, _ in found)
    left = [each for each in left if each.object not in moved]
    return Resolved(tuple(goal for goal, _ in found), tuple(n for _, n in found), tuple(left), kept)


def staying(things: Things, names: Collection[str]) -> tuple[SceneObject, ...]:
    """The objects, of which those with these ids may not be moved out of the way."""
    return tuple(o.model_copy(update={"clearable": False}) if o.id in names else o for o in things)


def as_planned(problem: Problem, fixtures: Things, left: Sequence[Left]) -> Problem:
    """The problem with the goals that a solved plan reaches, by ids."""
    found = resolve(problem.goals, (*problem.objects, *fixtures))
    undone = {(each.goal, each.object) for each in left}
    goals = tuple(
        goal
        for goal, number in zip(found.goals, found.numbers, strict=True)
        if not any((number, name) in undone for name in handled_by([goal]))
    )
    return problem if goals == problem.goals else problem.model_copy(update={"goals": goals})
