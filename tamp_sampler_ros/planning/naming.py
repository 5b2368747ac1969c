"""What people call objects, since perceived ids mean nothing to them."""

from collections.abc import Sequence

from tamp_sampler_ros.model.plan import Left
from tamp_sampler_ros.model.scene import SceneObject

LISTED = 12  # objects in one sentence
_NOUNS = {"surface": "object", "mesh": "object"}


def called(thing: SceneObject) -> str:
    """Such as `the red box` or `the cup`, or else its id."""
    if color := thing.attributes.get("color"):
        return f"the {color} {thing.category or _NOUNS.get(thing.shape, thing.shape)}"
    return f"the {thing.category}" if thing.category else thing.id


def listed(things: Sequence[SceneObject], keys: Sequence[str] = ()) -> str:
    """Each with its place and id, and its values of some attributes."""

    def entry(thing: SceneObject) -> str:
        more = (key for key in keys if key not in ("color", "category") and key in thing.attributes)
        facts = [thing.id] * (called(thing) != thing.id)
        facts += [f"{key}: {thing.attributes[key]}" for key in more]
        place = "{} at [{:.2f}, {:.2f}, {:.2f}]".format(called(thing), *thing.xyz)
        return f"{place} ({', '.join(facts)})" if facts else place

    rest = [f"and {len(things) - LISTED} more"] * (len(things) > LISTED)
    return "; ".join([*map(entry, things[:LISTED]), *rest]) or "nothing"


def left_behind(goal: int, thing: SceneObject, cause: str, reason: str) -> Left:
    name = called(thing)
    return Left(goal=goal, called=name, cause=cause, reason=reason, object=thing.id, xyz=thing.xyz)
