"""Which objects of a scene obey a condition, and which pairs of them a constraint."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed, Constraint, Linear, Spatial
from tamp_sampler_ros.teaching.body import folded
from tamp_sampler_ros.teaching.layout import Mask, SceneTable

ROUNDING = 1e-9  # in an attribute's own unit


def _key(value: Attribute | None) -> object:
    """Equal for values that count as the same: 2 and 2.0 do, but not true and 1."""
    return isinstance(value, bool), round(value, 9) if isinstance(value, float) else value


def satisfying(layout: SceneTable, attribute: str, condition: Allowed | Attribute) -> Mask:
    """The objects whose attribute meets the condition. One that lacks the attribute does not."""
    if isinstance(condition, Allowed) and not condition.one_of:
        low = -np.inf if condition.min is None else condition.min - ROUNDING
        high = np.inf if condition.max is None else condition.max + ROUNDING
        return (layout.numbers(attribute) >= low) & (layout.numbers(attribute) <= high)
    allowed = condition.one_of if isinstance(condition, Allowed) else [condition]
    keys = {_key(folded(value)) for value in allowed}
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
