"""Steps 1 to 3 of the reproduction algorithm of Sen et al. (2024): which objects fit a task."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from tamp_sampler_ros.model.errors import unknown
from tamp_sampler_ros.model.reproduction import Stage
from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed, Constraint, Linear, Spatial, Task
from tamp_sampler_ros.teaching.layout import Mask, SceneTable
from tamp_sampler_ros.teaching.reproduction.matching import Domains, Matcher, Row, members, pack
from tamp_sampler_ros.teaching.wording import say_condition, say_constraint

ROUNDING = 1e-9
Links = dict[tuple[int, int], Mask]


def _key(value: Attribute | None) -> object:
    """Equal for values that count as the same: 2 and 2.0 do, Red and red, but not true and 1."""
    if isinstance(value, str):
        return value.casefold()
    return (isinstance(value, bool), round(value, 9) if isinstance(value, float) else value)


def satisfying(layout: SceneTable, attribute: str, condition: Allowed | Attribute) -> Mask:
    """The objects whose attribute meets the condition. One that lacks the attribute does not."""
    if isinstance(condition, Allowed) and not condition.one_of:
        low = -np.inf if condition.min is None else condition.min - ROUNDING
        high = np.inf if condition.max is None else condition.max + ROUNDING
        return (layout.numbers(attribute) >= low) & (layout.numbers(attribute) <= high)
    keys = set(map(_key, condition.one_of if isinstance(condition, Allowed) else [condition]))
    return np.array([_key(value) in keys for value in layout.values(attribute)], dtype=bool)


def _misfit(layout: SceneTable, line: Linear) -> np.ndarray:
    """How far each pair of objects [y, x] is off the line."""
    expected = line.slope * layout.numbers(line.x[1]) + line.offset
    above = layout.numbers(line.y[1])[:, None] - expected
    return -above if line.or_more else np.abs(above)


def tables(layout: SceneTable, constraint: Constraint) -> Iterator[tuple[str, str, Mask]]:
    """A constraint as pairs of slots, each with the table of the pairs of objects that obey it."""
    if isinstance(constraint, Spatial):
        related = layout.related(constraint.relation, constraint.gap, constraint.straight)
        yield constraint.slot, constraint.to, related
    elif isinstance(constraint, Linear):
        fits = _misfit(layout, constraint) <= constraint.tolerance + ROUNDING
        yield constraint.y[0], constraint.x[0], fits
    else:
        codes = {_key(None): 0}
        coded = {
            name: np.array([codes.setdefault(_key(v), len(codes)) for v in layout.values(name)])
            for name in set(constraint.values())
        }
        for (a, first), (b, second) in pairwise(constraint.items()):
            yield a, b, (coded[first][:, None] == coded[second]) & (coded[second] > 0)


class Filter:
    """A task's constraints on one scene. Slots are numbered in the task's order."""

    def __init__(self, task: Task, layout: SceneTable) -> None:
        self.task, self.layout = task, layout
        self.number = {slot: number for number, slot in enumerate(task.slots)}
        self.telling = [self.number[slot] for slot in task.references]
        self._unary_fault: str | None = None
        masks = [self._unary(slot) for slot in task.slots]
        self.unary: Domains = pack(np.array(masks)) if masks else []
        self._tables = [list(tables(layout, constraint)) for constraint in task.constraints]
        self._matchers: dict[int, Matcher] = {}
        self.matcher = self._matcher(len(self._tables))

    def _unary(self, slot: str) -> Mask:
        tests = [
            (name, say_condition(name, condition), satisfying(self.layout, name, condition))
            for name, condition in self.task.slots[slot].items()
        ]
        if any(step.grasp == slot for step in self.task.steps):
            movable = np.array([body.thing.movable for body in self.layout.bodies], dtype=bool)
            tests.append(("fixed", "it can be moved", movable))
        left = np.ones(len(self.layout), dtype=bool)
        for name, words, passes in tests:
            left &= passes
            if not left.any() and self._unary_fault is None:
                self._unary_fault = f"slots.{slot}: no candidate is left once {words}"
                self._unary_fault += self._spelling([name])
        return left

    def _spelling(self, attributes: Sequence[str]) -> str:
        names = self.layout.names
        missing = [name for name in attributes if name not in names]
        return f" ({unknown('attribute', missing[0], names)})" if missing and self.layout else ""

    def links(self, count: int | None = None) -> Links:
        """The first `count` constraints, with one table for each pair of slots."""
        links: Links = {}
        for group in self._tables[:count]:
            for first, second, table in group:
                a, b = self.number[first], self.number[second]
                pair, table = ((a, b), table) if a < b else ((b, a), table.T)
                links[pair] = links[pair] & table if pair in links else table
        return links

    def _matcher(self, count: int) -> Matcher:
        if count not in self._matchers:
            self._matchers[count] = Matcher(len(self.number), self.links(count))
        return self._matchers[count]

    @cached_property
    def columns(self) -> Domains:
        """The objects of each slot that are in some row that obeys every constraint."""
        return self.matcher.columns(self.unary)

    def rows(self) -> Iterator[Row]:
        """The matches. Rows that differ only in situational objects are one match."""
        return self.matcher.rows(self.columns, self.telling)

    def named(self, row: Row) -> dict[str, str]:
        return {slot: self.layout.ids[row[number]] for slot, number in self.number.items()}

    def candidates(self) -> dict[Stage, dict[str, tuple[str, ...]]]:
        """What each stage leaves. Going backwards, a stage starts from what the next one proved."""
        spatial, equal = len(self.task.spatial), len(self.task.equal)
        counts: dict[Stage, int] = {"discrete": spatial + equal, "spatial": spatial, "distinct": 0}
        left: dict[Stage, Domains] = {"continuous": self.columns}
        columns, applied = self.columns, len(self._tables)
        for stage, count in counts.items():
            if count < applied:
                columns, applied = self._matcher(count).columns(self.unary, columns), count
            left[stage] = columns
        left["unary"] = self.unary
        ids = {
            objects: tuple(self.layout.ids[member] for member in members(objects))
            for objects in set().union(*left.values())
        }
        return {
            stage: {slot: ids[objects] for slot, objects in zip(self.number, sets, strict=True)}
            for stage, sets in reversed(left.items())
        }

    def fault(self) -> str:
        """With no match: the constraint that removes the last row."""
        if self._unary_fault:
            return self._unary_fault
        fails, holds = len(self._tables), -1  # with this many constraints
        while fails - holds > 1:
            middle = (fails + holds) // 2
            matcher = self._matcher(middle)
            if (left := matcher.narrow(self.unary)) and matcher.find(left):
                holds = middle
            else:
                fails = middle
        if fails == 0:
            return "slots: there are too few objects for each slot to have a different one"
        groups = ("spatial", "equal", "linear")
        fields = [f"{name}[{n}]" for name in groups for n in range(len(getattr(self.task, name)))]
        last = self.task.constraints[fails - 1]
        used = [last.y[1], last.x[1]] if isinstance(last, Linear) else []
        used = list(last.values()) if isinstance(last, dict) else used
        words = say_constraint(last) + self._spelling(used)
        return f"{fields[fails - 1]}: no candidate is left once {words}"
