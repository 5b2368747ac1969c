"""What an arm can hold: its payload, the force of its grip, and its joints' effort limits.

A stated mass binds. An estimate keeps the hand near the centre of mass, sets the force and slows
the motion, but a grasp that is about as near to that centre as a hand gets is never refused for it.
"""

from itertools import zip_longest
from math import hypot, inf, sqrt

import numpy as np

from tamp_sampler_ros.geometry.mass import positive_attribute
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion
from tamp_sampler_ros.model.arrays import Flags, Records
from tamp_sampler_ros.model.pose import Array, Triple
from tamp_sampler_ros.planning.failure import Overloaded, failure
from tamp_sampler_ros.planning.state import NOTHING, Refusal, State, Strength
from tamp_sampler_ros.robot.dynamics import (
    GRAVITY,
    LOAD,
    STATIC_SHARE,
    WITHIN,
    Load,
    needed_slowdown,
)
from tamp_sampler_ros.robot.efforts import dynamics_of
from tamp_sampler_ros.robot.end_effectors.base import Grasps

# Forces are newtons on each finger.
GENTLE_FORCE = 15.0  # with which an object counts as held, if it is so from the start
FIRM_FORCE = 30.0  # up to which a grip is tightened rather than the motion slowed
CRUSHING_FORCE = 45.0  # beyond which an object is rather put down than handed over
MOST_GUESSED_FORCE = 70.0  # on the strength of an estimate
CAUTION = 1.5  # times its estimated mass, that a grasp is chosen to hold
CORNER = 1.5  # times the lever that is excused along one axis, for a grasp that is off along two
SHARING = 0.045  # metres from an object's middle that a hand likes to be when another needs room
NO_LOADS: Records[Load] = np.zeros(0, LOAD)


def _strength(state: State, thing: int, arm: int) -> Strength:
    item, shape, mass = state.things[thing], state.shapes[thing], state.mass(thing)
    hand, fragile = state.robot.hands[arm], positive_attribute(item, "grip_force") or inf
    most = min(hand.max_force, fragile, inf if mass.stated else MOST_GUESSED_FORCE)
    if item.grasps or item.held_by or (shape.estimated and not mass.stated):
        return Strength(most, inf, 0.0)  # there is no choice, or it was made as well as can be
    excused = 0.0 if mass.stated else max(sorted(shape.extent)[1] / 2, SHARING)
    surface = hand.limit_surface()
    worst = GRAVITY * mass.kilograms * hypot(surface[0], max(surface) * hypot(*shape.extent) / 2)
    return Strength(most, excused, worst / (STATIC_SHARE * most))


def strength(state: State, thing: int, arm: int) -> Strength:
    if (known := state.strengths.get((arm, thing))) is None:
        known = state.strengths[arm, thing] = _strength(state, thing, arm)
    return known


def overload(state: State, thing: int, arm: int) -> Refusal | None:
    """If the object is too heavy for this arm, however it is held."""
    mass, name, hand = state.mass(thing), state.arm_name(arm), state.robot.hands[arm]
    if mass.least > (payload := state.robot.cell.file.arms[name].payload or inf):
        weighs = f"weighs {mass.least:.3g} kg" + " or more, by its size" * (not mass.stated)
        return Refusal(f"{weighs}, and the {name} arm's payload is {payload:g} kg", "payload")
    if not mass.stated:
        return None
    needed = GRAVITY * mass.least * hand.limit_surface()[0] / STATIC_SHARE
    if needed <= (most := strength(state, thing, arm).force):
        return None
    whose = f"the {name} gripper gives" if most == hand.max_force else "its grip_force is"
    why = f"weighs {mass.least:.3g} kg, which takes a grip of {needed:.3g} N; {whose} {most:g} N"
    return Refusal(why, "grip force")


def is_hefty(state: State, thing: int) -> bool:
    """Whether holding it to one side, to leave room for another hand, takes a crushing force."""
    torque = GRAVITY * state.mass(thing).kilograms * SHARING
    return torque * max(state.robot.hands[0].limit_surface()) > CRUSHING_FORCE


def swings(state: State, arm: int, tilt: float) -> bool:
    """Whether tilting what an arm holds by so many radians can take half of the most force."""
    thing, grasp = state.attachments[arm]
    torque = GRAVITY * state.mass(thing).kilograms * tilt * hypot(*grasp[:3, 3].tolist())
    needed = torque * max(state.robot.hands[arm].limit_surface())
    return needed > strength(state, thing, arm).force / 2


class _Balance:
    """Which grasps of one object keep the torque of its weight within what the pads hold."""

    def __init__(
        self, state: State, thing: int, arm: int, ups: list[Triple], caution: float
    ) -> None:
        self.hand, self.ups = state.robot.hands[arm], np.array(ups)
        self.centre = state.shapes[thing].centre_of_mass
        force, self.excused, _ = strength(state, thing, arm)
        weight = caution * GRAVITY * state.mass(thing).kilograms
        self.most = STATIC_SHARE * force / weight  # for each newton

    def holds(self, pose: Array, engaged: float) -> bool:
        """For a hand at `pose` in the object's frame."""
        ups, lever = self.ups @ pose[:3, :3], (self.centre - pose[:3, 3]) @ pose[:3, :3]
        (x, y, z), surface = lever.tolist(), self.hand.limit_surface(engaged)
        for u, v, w in ups.tolist():
            wrench = u, v, w, y * w - z * v, z * u - x * w, x * v - y * u
            needed = hypot(*(share * part for share, part in zip(surface, wrench, strict=True)))
            if needed > self.most and hypot(*wrench[3:]) > self.excused:
                return False
        return True

    def narrowed(self, region: TaskSpaceRegion) -> TaskSpaceRegion:
        """One that lies about the centre of mass, and in which the hand turns about its z."""
        surface = self.hand.limit_surface(region.engaged)
        spare, prying = sqrt(max(self.most**2 - surface[0] ** 2, 0.0)), max(surface[3:5])
        x, y = region.bounds[:2]
        for u, v, w in (self.ups @ region.origin[:3, :3]).tolist():
            x = min(x, max(spare / hypot(v * surface[5], w * prying, 1e-9), self.excused))
            y = min(y, max(spare / hypot(u * surface[5], w * prying, 1e-9), self.excused))
        if (x, y) == region.bounds[:2]:
            return region
        return region._replace(bounds=(x, y, *region.bounds[2:]), spread=(x, y, *region.spread[2:]))


def holding(
    state: State,
    thing: int,
    arm: int,
    grasps: Grasps,
    ups: list[Triple],
    taught: Array | None,
) -> tuple[Grasps, Array | None]:
    """The part of `grasps` that holds the object with each of `ups` upwards, and the `taught` grasp
    if that holds too."""
    caution = 1.0 if state.mass(thing).stated else CAUTION
    if not grasps.regions or caution * strength(state, thing, arm).worst <= 1:
        return grasps, taught
    balance = _Balance(state, thing, arm, ups, caution)
    if taught is not None and not balance.holds(taught, grasps.regions[0].engaged):
        taught = None
    if grasps.ranked:
        regions = [r for r in grasps.regions if balance.holds(r.origin, r.engaged)]
    else:
        regions = [balance.narrowed(region) for region in grasps.regions]
    # Without any that holds the search goes on, so that its failure can give the figures.
    lost = regions and any(a is not b for a, b in zip_longest(regions, grasps.regions))
    return grasps._replace(regions=regions) if lost else grasps, taught


def _load(state: State, thing: int, arm: int, grasp: Array, engaged: float) -> tuple[object, ...]:
    """The fields of a `Load`, for an object at `grasp` in the hand frame."""
    shape, record = state.shapes[thing], state.world.arms[arm]
    x, y, z = (side**2 / 12 for side in shape.extent)
    most, excused, _ = strength(state, thing, arm)
    firm = GENTLE_FORCE if state.things[thing].held_by else FIRM_FORCE
    return (
        *(record["joint"], record["offset"], grasp, shape.centre_of_mass, (y + z, x + z, x + y)),
        *(state.mass(thing).kilograms, state.robot.hands[arm].limit_surface(engaged)),
        *(most, CORNER * excused, min(firm, most), 0.0),
    )


class Burden:
    """The objects in some hands, as `(thing, arm, hand_T_thing, engaged)`."""

    def __init__(self, state: State, held: list[tuple[int, int, Array, float]]) -> None:
        self.state, self._held = state, held
        self._loads = np.array([_load(state, *each) for each in held], LOAD) if held else NO_LOADS
        self._dynamics = dynamics_of(state.robot.cell)

    @classmethod
    def of(cls, state: State) -> "Burden":
        fingers = state.q[state.world.arms["finger"]].tolist() if state.attachments else []
        held = state.attachments.items()
        return cls(state, [(thing, arm, grasp, fingers[arm]) for arm, (thing, grasp) in held])

    @property
    def forces(self) -> dict[int, float]:
        """By arm, the force that the last trajectory needs, as far as that may be used."""
        return {
            arm: min(load["needed"].item(), load["most"].item())
            for (_, arm, *_), load in zip(self._held, self._loads, strict=True)
        }

    def slowdown(self, label: str, moving: Flags, points: Array, period: float = 1.0) -> float:
        """The factor by which to slow down a trajectory. Raises Overloaded if none will do."""
        state, loads = self.state, self._loads
        robot = state.world.joints, self._dynamics.inertias, self._dynamics.limits, moving
        factor, fault, effort = needed_slowdown(*robot, loads, points, period)
        if fault > WITHIN and not all(state.mass(thing).stated for thing, *_ in self._held):
            lightest = loads.copy()
            lightest["mass"] = [state.mass(thing).least for thing, *_ in self._held]
            factor, fault, effort = needed_slowdown(*robot, lightest, points, period)
            loads["needed"] = lightest["needed"] * loads["mass"] / lightest["mass"]
        if fault == WITHIN:
            return factor
        raise self._failure(label, fault, effort)

    def _failure(self, label: str, fault: int, effort: float) -> Overloaded:
        state = self.state
        if fault < WITHIN:
            thing, arm, *_ = self._held[WITHIN - 1 - fault]
            most = strength(state, thing, arm).force
            cause = f"{self._named(thing)} would slip: held that far from its centre of mass, it "
            cause += f"takes {effort:.3g} N, and the limit is {most:g} N"
            detail = failure(state, label, arm, thing, limit="grip force")
            return Overloaded(cause, detail, effort / most)
        joints, name = state.world.joints, state.robot.cell.joints[fault]
        unit = "N" if joints["slides"][1:][joints["dof"][1:] == fault][0] else "N m"
        borne = [(thing, arm) for thing, arm, *_ in self._held if state.robot.moved_by[arm][fault]]
        what = " and ".join(self._named(thing) for thing, _ in borne) or "the arm"
        cause = f"{name} would need {effort:.3g} {unit} to hold {what} against gravity; that "
        cause += f"leaves too little of its effort limit, {self._dynamics.limits[fault]:g} {unit}"
        thing, arm = borne[0] if borne else (NOTHING, NOTHING)
        detail = failure(state, label, arm, thing, limit=name)
        return Overloaded(cause, detail, effort / self._dynamics.limits[fault])

    def _named(self, thing: int) -> str:
        mass = self.state.mass(thing)
        about = "" if mass.stated else "estimated at "
        return f"{self.state.things[thing].id} ({about}{mass.kilograms:.3g} kg)"
