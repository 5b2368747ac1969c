"""The rows of a candidate matrix, found by search instead of by building the matrix.

A row gives each slot a different object. A set of objects is an int with a bit for each. The
search fills the most constrained slot first. Only after a dead end does it pay for arc
consistency and for Hall's condition, skip objects that are interchangeable with the one that
failed, and remember the state.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.teaching.layout import Mask

MAX_DEAD_ENDS = 30_000

Row = list[int]
Domains = list[int]
"""The set of objects that each slot may still take."""


def pack(masks: Mask) -> list[int]:
    """Each line of a table as a set."""
    packed = np.packbits(masks, axis=1, bitorder="little")
    data, step = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i * step : (i + 1) * step], "little") for i in range(len(masks))]


def members(objects: int) -> Iterator[int]:
    while objects:
        lowest = objects & -objects
        yield lowest.bit_length() - 1
        objects ^= lowest


class Partners:
    """For each object in one slot, the set of objects that a linked slot may then take."""

    def __init__(self, table: Mask) -> None:
        self.of = pack(table)
        self._unions: dict[int, int] = {}

    def of_any(self, objects: int) -> int:
        if (union := self._unions.get(objects)) is None:
            union = 0
            for member in members(objects):
                union |= self.of[member]
            self._unions[objects] = union
        return union


def _can_differ(domains: Domains) -> bool:
    """Hall's condition: whether each slot can have an object of its own, by augmenting paths."""
    owner: dict[int, int] = {}
    taken = seen = 0

    def seat(slot: int) -> bool:
        nonlocal taken, seen
        if free := domains[slot] & ~taken:
            taken |= free & -free
            owner[next(members(free))] = slot
            return True
        for member in members(domains[slot] & ~seen):
            seen |= 1 << member
            if seat(owner[member]):
                owner[member] = slot
                return True
        return False

    for slot in range(len(domains)):
        seen = 0
        if not seat(slot):
            return False
    return True


class Matcher:
    """`links[a, b][i, j]` says whether slot a may take object i while slot b takes object j."""

    def __init__(self, slots: int, links: Mapping[tuple[int, int], Mask]) -> None:
        self.linked: list[list[tuple[int, Partners]]] = [[] for _ in range(slots)]
        self._tables: dict[bytes, Partners] = {}
        for (a, b), table in links.items():
            self.linked[a].append((b, self._partners(table)))
            self.linked[b].append((a, self._partners(table.T)))
        self.dead_ends = 0
        self._hopeless: set[tuple[int, ...]] = set()
        self._blame = [1] * slots

    def _partners(self, table: Mask) -> Partners:
        key = np.packbits(table).tobytes()
        if key not in self._tables:
            self._tables[key] = Partners(table)
        return self._tables[key]

    @cached_property
    def _alike(self) -> dict[int, int]:
        """For each object, the objects that no link tells from it. Empty without links."""
        profiles = list(zip(*(table.of for table in self._tables.values()), strict=True))
        groups: dict[tuple[int, ...], int] = {}
        for member, profile in enumerate(profiles):
            groups[profile] = groups.get(profile, 0) | 1 << member
        return {member: groups[profile] for member, profile in enumerate(profiles)}

    def _twins(self, member: int, domains: Domains) -> int:
        """The objects that can trade places with `member` in every row, itself included."""
        twins = self._alike.get(member, -1)
        for domain in domains:
            twins &= domain if domain >> member & 1 else ~domain
        return twins

    def narrow(self, domains: Domains) -> Domains | None:
        """Without the objects that lack a partner in some link. None if no row can be left."""
        domains, changed = list(domains), set(range(len(domains)))
        while changed:
            slot = changed.pop()
            mine = domains[slot]
            limits = [(other, partners.of_any(mine)) for other, partners in self.linked[slot]]
            if not mine & (mine - 1):
                limits += [(other, ~mine) for other in range(len(domains)) if other != slot]
            for other, limit in limits:
                if domains[other] & ~limit:
                    domains[other] &= limit
                    if not domains[other]:
                        self._blame[slot] += 1
                        self._blame[other] += 1
                        return None
                    changed.add(other)
        return domains if _can_differ(domains) else None

    def find(self, domains: Domains, wanted: Domains | None = None) -> Row | None:
        """One row, with objects of `wanted` where that is easy."""
        row = [-1] * len(domains)
        found = self._fill(domains, list(range(len(domains))), row, wanted or domains)
        return row if found else None

    def _fill(self, domains: Domains, empty: list[int], row: Row, wanted: Domains) -> bool:
        if not empty:
            return True
        blame = self._blame
        slot = min([(domains[s].bit_count() / blame[s], s) for s in empty])[1]
        rest = [s for s in empty if s != slot]
        state: tuple[int, ...] | None = None
        while options := domains[slot]:
            options = options & wanted[slot] or options
            bit = options & -options
            row[slot] = member = bit.bit_length() - 1
            others = ~bit
            after = [domain & others for domain in domains]
            after[slot] = bit
            for other, partners in self.linked[slot]:
                after[other] &= partners.of[member]
            if all(after) and not self._known(after, rest) and self._fill(after, rest, row, wanted):
                return True
            state = state or self._state(domains, empty)
            self._count_dead_end()
            fewer = list(domains)
            fewer[slot] &= ~self._twins(member, [domains[s] for s in empty])
            if not fewer[slot] or (narrowed := self.narrow(fewer)) is None:
                break
            domains = narrowed
        if state:
            self._hopeless.add(state)
        return False

    @staticmethod
    def _state(domains: Domains, empty: list[int]) -> tuple[int, ...]:
        return (*empty, *[domains[slot] for slot in empty])

    def _known(self, domains: Domains, empty: list[int]) -> bool:
        return bool(self._hopeless) and self._state(domains, empty) in self._hopeless

    def _count_dead_end(self) -> None:
        self.dead_ends += 1
        if self.dead_ends > MAX_DEAD_ENDS:
            raise InputError(
                f"slots: the search for objects passed its limit of {MAX_DEAD_ENDS} dead ends; "
                "give the slots more attributes"
            )

    def columns(self, domains: Domains, known: Domains | None = None) -> Domains:
        """For each slot, the objects that are in some row. Those of `known` are taken as such."""
        proved = list(known or [0] * len(domains))
        left = self.narrow(domains)
        if left is None or not (any(proved) or self.find(left)):
            return [0] * len(domains)
        for slot in range(len(left)):
            while unproved := left[slot] & ~proved[slot]:
                member = next(members(unproved))
                trial = [*left[:slot], 1 << member, *left[slot + 1 :]]
                if (row := self.find(trial, [~objects for objects in proved])) is None:
                    left[slot] &= ~self._twins(member, left)
                    left = self.narrow(left) or left
                    continue
                unused = ~sum(1 << member for member in row)
                for column, member in enumerate(row):  # the rows that differ in this slot alone
                    swaps = left[column] & unused
                    for other, partners in self._towards[column]:
                        swaps &= partners.of[row[other]]
                    proved[column] |= swaps | 1 << member
        return proved

    @cached_property
    def _towards(self) -> list[list[tuple[int, Partners]]]:
        towards: list[list[tuple[int, Partners]]] = [[] for _ in self.linked]
        for slot, links in enumerate(self.linked):
            for other, partners in links:
                towards[other].append((slot, partners))
        return towards

    @staticmethod
    def others(domains: Domains, row: Row, telling: Sequence[int]) -> list[Domains]:
        """The rows that differ from `row` in a slot of `telling`, in Lawler's disjoint parts."""
        same, parts = list(domains), []
        for slot in telling:
            if different := same[slot] & ~(1 << row[slot]):
                parts.append([*same[:slot], different, *same[slot + 1 :]])
            same[slot] = 1 << row[slot]
        return parts

    def rows(self, domains: Domains, telling: Sequence[int]) -> Iterator[Row]:
        """One row for each different way to fill the slots `telling`."""
        parts = deque([domains])
        while parts:
            part = parts.popleft()
            if (row := self.find(part)) is not None:
                yield row
                parts += self.others(part, row, telling)
