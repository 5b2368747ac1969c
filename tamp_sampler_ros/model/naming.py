"""What people call objects, since perceived ids mean nothing to them."""

from collections.abc import Sequence

from tamp_sampler_ros.model.plan import Left
from tamp_sampler_ros.model.scene import SceneObject

UNKNOWN = "unknown"  # the category of what is not recognised
LISTED = 12  # objects in one sentence


def called(thing: SceneObject) -> str:
    """Such as `the red box` or `the cup`, or else its id."""
    color, category = thing.attributes.get("color"), thing.attributes.get("category", UNKNOWN)
    if color:
        return f"the {color} {thing.shape if category == UNKNOWN else category}"
    return thing.id if category == UNKNOWN else f"the {category}"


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
