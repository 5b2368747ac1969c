"""The rows of a candidate matrix, found by search instead of by building the matrix.

A row gives each slot a different object. A set of objects is an int with a bit for each. The
search fills first the slot with the fewest objects for its links and its dead ends so far. Only
after a dead end does it pay for arc consistency and Hall's condition, skip the objects that are
interchangeable with the one that failed, and remember the state.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.teaching.layout import Mask

MAX_DEAD_ENDS = 2_000_000
PATIENCE = 20  # dead ends below one slot before arc consistency is worth its price
DEAD_END_WEIGHT = 0.1  # a dead end counts as this much of a link, for both of its slots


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

    def among(self, theirs: int, mine: int) -> int:
        """Those of `theirs` that some object of `mine` allows."""
        lacking, of = theirs, self.of
        while mine and lacking:
            member = mine.bit_length() - 1
            lacking &= ~of[member]
            mine ^= 1 << member
        return theirs ^ lacking


def _can_differ(domains: Domains) -> bool:
    """Hall's condition: whether each slot can have an object of its own, by augmenting paths."""
    tight = [domain for domain in domains if domain.bit_count() < len(domains)]
    if all(size > rank for rank, size in enumerate(sorted(map(int.bit_count, tight)))):
        return True
    owner: dict[int, int] = {}  # by an object's bit, the domain that has it
    taken = seen = 0

    def augment(domain: int) -> bool:
        nonlocal taken, seen
        if free := domain & ~taken:
            taken |= free & -free
            owner[free & -free] = domain
            return True
        unseen, seen = domain & ~seen, seen | domain
        while unseen:
            bit = unseen & -unseen
            if augment(owner[bit]):
                owner[bit] = domain
                return True
            unseen ^= bit
        return False

    for domain in tight:
        seen = 0
        if not augment(domain):
            return False
    return True


class Matcher:
    """`links[a, b][i, j]` says whether slot a may take object i while slot b takes object j."""

    def __init__(self, slots: int, links: Mapping[tuple[int, int], Mask]) -> None:
        self._from: list[list[tuple[int, Partners]]] = [[] for _ in range(slots)]
        self._towards: list[list[tuple[int, Partners]]] = [[] for _ in range(slots)]
        self._tables: dict[bytes, Partners] = {}
        self._groups = [[slot] for slot in range(slots)]  # the slots that links join to each
        for (a, b), table in links.items():
            for source, target, partners in ((a, b, table), (b, a, table.T)):
                self._from[source].append((target, self._partners(partners)))
                self._towards[target].append((source, self._from[source][-1][1]))
            joined = sorted({*self._groups[a], *self._groups[b]})
            for slot in joined:
                self._groups[slot] = joined
        self._degree = [len(each) + 0.5 for each in self._from]
        self.dead_ends = 0
        self._nogoods: set[tuple[int, ...]] = set()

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
        for domain in domains if twins != 1 << member else ():
            twins &= domain if domain >> member & 1 else ~domain
        return twins

    def narrow(
        self, domains: Domains, slots: Sequence[int] | None = None, shrunk: int | None = None
    ) -> Domains | None:
        """Without the objects that lack a partner in some link. None if no row can be left.

        If they were narrow before one slot lost objects, naming that slot as `shrunk` saves time.
        """
        slots = range(len(domains)) if slots is None else slots
        domains, changed = list(domains), set(slots) if shrunk is None else {shrunk}
        while changed:
            slot = min([(domains[each].bit_count(), each) for each in changed])[1]
            changed.remove(slot)
            for other, partners in self._from[slot]:
                if (left := partners.among(domains[other], domains[slot])) != domains[other]:
                    if not left:
                        return None
                    domains[other] = left
                    changed.add(other)
        return domains if _can_differ([domains[slot] for slot in slots]) else None

    def find(self, domains: Domains) -> Row | None:
        """One row, if there is any."""
        row = [-1] * len(domains)
        return row if self._complete(domains, row, []) else None

    def _complete(self, domains: Domains, row: Row, settled: list[int]) -> bool:
        """Complete `row` around the slots `settled`, one group of linked slots after the other.

        Only if the groups compete for objects are all slots searched together.
        """
        used = sum(1 << row[slot] for slot in settled)
        for slot, group in enumerate(self._groups):
            if slot == group[0] and slot not in settled:
                intact = row[slot] >= 0 and not any(used >> row[each] & 1 for each in group)
                if not (intact or self._fill([d & ~used for d in domains], group, row, domains)):
                    if not self._fill(domains, group, row, domains):
                        return False
                    wanted = [1 << max(member, 0) for member in row]
                    return self._fill(domains, list(range(len(row))), row, wanted)
                used |= sum(1 << row[each] for each in group)
        return True

    def _fill(self, domains: Domains, empty: list[int], row: Row, wanted: Domains) -> bool:
        """Write objects for the slots `empty` into `row`, those of `wanted` where that is easy."""
        degree = self._degree
        slot = min([(domains[each].bit_count() / degree[each], each) for each in empty])[1]
        rest = [each for each in empty if each != slot]
        state, propagate, before = None, False, self.dead_ends
        while options := domains[slot]:
            options = options & wanted[slot] or options
            bit = options & -options
            row[slot] = member = bit.bit_length() - 1
            if not rest:
                return True
            after = domains[:]
            for other, partners in self._from[slot]:
                after[other] &= partners.of[member]
            for other in rest:
                if after[other] & bit:
                    after[other] ^= bit
                if not after[other]:
                    degree[slot] += DEAD_END_WEIGHT
                    degree[other] += DEAD_END_WEIGHT
                    break
            else:
                after[slot] = bit
                ahead = self.narrow(after, rest) if propagate else after
                if ahead and self._fill(ahead, rest, row, wanted):
                    return True
                propagate = propagate or (len(rest) > 2 and self.dead_ends - before > PATIENCE)
            self._count_dead_end()
            left = [domains[each] for each in empty]
            if state is None and (state := (*empty, *left)) in self._nogoods:
                return False
            domains = domains[:]
            domains[slot] &= ~self._twins(member, left)
        if state:
            self._nogoods.add(state)
        return False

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
        if (left := self.narrow(domains)) is None or (first := self.find(left)) is None:
            return [0] * len(domains)
        for slot in sorted(range(len(left)), key=lambda each: -self._degree[each]):
            group = self._groups[slot]
            outside = sum(1 << member for each, member in enumerate(first) if each not in group)
            while unproved := left[slot] & ~proved[slot]:
                bit, wanted = unproved & -unproved, [~objects for objects in proved]
                row, trial = first[:], [*left[:slot], bit, *left[slot + 1 :]]
                if self._fill(trial, group, row, wanted) and (
                    not any(outside >> row[each] & 1 for each in group)
                    or self._complete(trial, row, group)
                ):
                    self._prove(row, group, left, proved)
                else:
                    left[slot] &= ~self._twins(bit.bit_length() - 1, left)
                    left = self.narrow(left, group, slot) or left
        return proved

    def _prove(self, row: Row, slots: list[int], domains: Domains, proved: Domains) -> None:
        """Add what this row shows to be possible, with the rows that differ in one slot."""
        unused = ~sum([1 << member for member in row])
        for slot in slots:
            swaps = domains[slot] & unused
            for other, partners in self._towards[slot]:
                swaps &= partners.of[row[other]]
            proved[slot] |= swaps | 1 << row[slot]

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
