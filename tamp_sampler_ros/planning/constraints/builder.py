"""Put a constraint graph together, and read keyframes out of a solved one."""

from typing import Literal, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.collision.model import MATING_CONTACT, NO_CONTACT
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion
from tamp_sampler_ros.model.pose import EYE, Array, Triple, from_xyz_rpy, invert
from tamp_sampler_ros.planning.constraints.graph import (
    CONSTANT,
    GRASP,
    HOLD,
    POSITION,
    REGION,
    RELPOSE,
    VARIABLE,
    Graph,
)
from tamp_sampler_ros.planning.constraints.grasps import every_grasp_of, grasps_of, up_of
from tamp_sampler_ros.planning.constraints.holding import SHARING, holding
from tamp_sampler_ros.planning.constraints.placements import Placement
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.state import NOTHING, Contact, Event, State

PALM = 0.025  # metres: how far below its top an object is held from above


class Use(NamedTuple):
    """What an arm does with an object, and the variables of that object's pose and of the grasp."""

    action: Literal["grasp", "release", "hold"]
    arm: int
    thing: int
    pose: int
    grasp: int


class Builder:
    """Variables must be added in the order in which they are to be drawn."""

    def __init__(self, state: State, label: str, relaxed: Relaxation) -> None:
        self.state, self.label, self.relaxed = state.copy(), label, relaxed
        self._variables: list[tuple[object, ...]] = []
        self._regions: list[TaskSpaceRegion] = []
        self._rests: list[bool] = []
        self._low: set[int] = set()
        self.graspable = True
        """False once a grasp was asked for, and there is none."""
        self.ranked = False
        """Whether it begins with a grasp from a list of small regions, ranked by how they hold."""
        self.balanced: set[int] = set()
        """The objects that have lost grasps, as too far from their centres of mass."""
        self._base_of: dict[int, int] = {}
        self.keyframes: list[tuple[Use, ...]] = []
        self._add(CONSTANT, [], EYE)

    def _add(
        self,
        factor: int,
        regions: list[TaskSpaceRegion],
        nominal: Array,
        parent: int = 0,
        rests: bool = False,
        contact: int = NO_CONTACT,
        partner: int = 0,
        weights: tuple[float, float, float] = (0.0, 0.0, 0.0),
    ) -> int:
        first = len(self._regions)
        self._regions += regions
        choice = first, len(self._regions), first
        self._variables.append(
            (nominal, factor, parent, *choice, rests, contact, partner, nominal, *weights)
        )
        self._rests.append(rests)
        return len(self._variables) - 1

    def lying(self, thing: int) -> int:
        """The constant pose at which an object is now."""
        return self._add(CONSTANT, [], self.state.poses[thing], rests=True)

    def position(self, placement: Placement, rests: bool, contact: int = NO_CONTACT) -> int:
        weights = 0.0, placement.per_metre, 0.0
        variable = self._add(
            POSITION, placement.regions, placement.near, 0, rests, contact, 0, weights
        )
        self._base_of[variable] = placement.base
        return variable

    def joined(self, base: int, regions: list[TaskSpaceRegion]) -> int:
        """The pose of a part in `regions` of the variable `base`, which must be the last added."""
        return self._add(
            RELPOSE, regions, regions[0].origin, base, contact=MATING_CONTACT, weights=(0, 3, 0)
        )

    def fixed_grasp(self, thing: int, arm: int) -> int:
        """The constant grasp of a held object, or with NOTHING that of an empty hand."""
        state, hand, value = self.state, self.state.robot.hands[arm], EYE
        engaged = released = float(state.q[state.world.arms["finger"][arm]])
        if thing != NOTHING:
            value = invert(state.attachments[arm].holder_T_thing)
            released = hand.release(engaged, self.relaxed.narrow)
            shape, pose = state.shapes[thing], state.poses[thing]
            if (
                hand.is_low(
                    shape.top(pose) - shape.bottom(pose),
                    state.world.clearance + 2 * KEYFRAME_PADDING,
                )
                or not shape.regular
            ):
                self._low.add(len(self._variables))
            state.put(thing, pose)
        region = TaskSpaceRegion(EYE, engaged=engaged, released=released)
        return self._add(CONSTANT, [region], value)

    def grasp(
        self,
        thing: int,
        arm: int,
        floors: list[Triple],
        shared: bool = False,
        partner: int = 0,
        taught: Array | None = None,
    ) -> int:
        """A grasp near the centre of mass, or as `taught`, or to one side if it is `shared`.

        `floors` are the ways up that the object lies on a surface while in this hand.
        """
        shape, pose = self.state.shapes[thing], self.state.poses[thing]
        grasps = grasps_of(self.state, thing, arm, floors, self.relaxed, shared)
        every = grasps.regions
        grasps, taught = holding(self.state, thing, arm, grasps, floors or [up_of(pose)], taught)
        if grasps.regions is not every:
            self.balanced.add(thing)
        self.graspable &= bool(grasps.regions)
        self.ranked |= grasps.ranked and len(self._variables) == 1
        if grasps.low:
            self._low.add(len(self._variables))
        elif self.relaxed.narrow:
            self.state.let_palm_near(arm, thing)
        if taught is not None and not shared:
            nominal, weights = taught, (0.0, 8.0, 0.7)
        elif grasps.ranked:
            nominal, weights = EYE, (0.0, 0.0, 0.0)
        elif shared:
            nominal, weights = EYE, (min(SHARING, 0.3 * max(shape.extent)), 8.0, 0.0)
        else:
            rise = max(shape.reach(pose[2, :3]) - PALM, 0.0)
            nominal, weights = from_xyz_rpy((rise * pose[2, :3]).tolist()), (0.0, 8.0, 0.0)
        return self._add(GRASP, grasps.regions, nominal, partner=partner, weights=weights)

    def keep_still(self, arm: int) -> None:
        world = self.state.world
        dofs = world.dofs.copy()
        dofs["arms"][self.state.robot.moved_by[arm]] = 0
        self.state.world = world._replace(dofs=dofs)

    def keyframe(self, *uses: Use) -> None:
        self.keyframes.append(uses)

    @property
    def bases(self) -> set[int]:
        """The objects on which this graph puts something down."""
        return set(self._base_of.values()) - {NOTHING}

    def build(self) -> Graph:
        holds = [
            (
                keyframe,
                arm,
                -1 if thing == NOTHING else self.state.body(thing),
                pose,
                grasp,
                action == "hold",
                grasp in self._low and self._rests[pose],
            )
            for keyframe, uses in enumerate(self.keyframes)
            for action, arm, thing, pose, grasp in uses
        ]
        return Graph(
            np.empty((len(self.keyframes), len(self.state.q))),
            np.array(self._variables, VARIABLE),
            np.array(self._regions, REGION),
            np.array(holds, HOLD),
            self.state.q,
        )

    def with_every_grasp(self, graph: Graph) -> Graph | None:
        """A graph that begins with a `ranked` grasp, with all that hold to choose that from."""
        first = self.keyframes[0][0]
        table = every_grasp_of(self.state, first.thing, first.arm)
        if table is None or not len(table.poses):
            return None
        more = np.array([table.region], REGION).repeat(len(table.poses))
        more["origin"], more["cost"], more["engaged"], more["released"] = table[1:]
        variables, known = graph.variables.copy(), len(graph.regions)
        variables[["first", "end", "region"]][first.grasp] = known, known + len(more), known
        return graph._replace(variables=variables, regions=np.concatenate([graph.regions, more]))

    def events(self, graph: Graph) -> list[Event]:
        """The keyframes as the graph now has them."""
        variables, events, low = graph.variables, [], iter(graph.holds["low"].tolist())
        values, chosen = variables["value"].copy(), variables["region"].tolist()
        engaged, released = graph.regions["engaged"].tolist(), graph.regions["released"].tolist()
        rests, parents = self._rests, variables["parent"].tolist()
        for q, uses in zip(graph.q.copy(), self.keyframes, strict=True):
            contacts, base = [], NOTHING
            for action, arm, thing, pose, grasp in uses:
                mate = next((use.thing for use in uses if use.pose == parents[pose]), NOTHING)
                fingers = engaged[chosen[grasp]], released[chosen[grasp]]
                contacts.append(
                    Contact(
                        action, arm, thing, values[pose], *fingers, rests[pose], next(low), mate
                    )
                )
                base = self._base_of.get(pose, base)
            events.append(Event(self.label, q, tuple(contacts), base))
        return events
