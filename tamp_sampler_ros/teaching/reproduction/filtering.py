"""Steps 1 to 3 of the reproduction algorithm of Sen et al. (2024): which objects fit a task."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tamp_sampler_ros.model.errors import unknown
from tamp_sampler_ros.model.reproduction import Stage
from tamp_sampler_ros.model.task import Linear, Task
from tamp_sampler_ros.teaching.constraints import satisfying, tables
from tamp_sampler_ros.teaching.layout import Mask, SceneTable
from tamp_sampler_ros.teaching.reproduction.matching import Domains, Matcher, Row, members, pack
from tamp_sampler_ros.teaching.wording import say_condition, say_constraint

Links = dict[tuple[int, int], Mask]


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
        if "category" in missing:
            return " (no object has a known category; `tamp-sampler name` teaches them)"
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
