"""Put a constraint graph together, and read keyframes out of a solved one."""

from typing import Literal, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.model import APART, MATED
from tamp_sampler_ros.geometry.resting import half_height
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert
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
from tamp_sampler_ros.planning.constraints.placements import Placement
from tamp_sampler_ros.planning.constraints.tsr import (
    EYE,
    TaskSpaceRegion,
    askew,
    grasp_regions,
    is_thin,
)
from tamp_sampler_ros.planning.state import NOTHING, Contact, Event, State

PALM = 0.025  # how far below its top an object is held from above
SHARING = 0.045  # how far from an object's middle a hand likes to be when another needs room


class Use(NamedTuple):
    """What an arm does with an object, and the variables of that object's pose and of the grasp."""

    action: Literal["grasp", "release", "hold"]
    arm: int
    thing: int
    pose: int
    grasp: int


class Builder:
    """Variables must be added in the order in which they are to be drawn."""

    def __init__(self, state: State, label: str, effort: int) -> None:
        self.state, self.label, self.effort = state.copy(), label, effort
        self._variables: list[tuple[object, ...]] = []
        self._regions: list[TaskSpaceRegion] = []
        self._rests: list[bool] = []
        self._base_of: dict[int, int] = {}
        self.keyframes: list[tuple[Use, ...]] = []
        self._add(CONSTANT, [], EYE)

    def _add(
        self,
        factor: int,
        regions: list[TaskSpaceRegion],
        liked: Array,
        parent: int = 0,
        rests: bool = False,
        snug: int = APART,
        partner: int = 0,
        weights: tuple[float, float, float] = (0.0, 0.0, 0.0),
    ) -> int:
        first = len(self._regions)
        self._regions += regions
        choice = first, len(self._regions), first
        self._variables.append(
            (liked, factor, parent, *choice, rests, snug, partner, liked, *weights)
        )
        self._rests.append(rests)
        return len(self._variables) - 1

    def lying(self, thing: int) -> int:
        """The constant pose at which an object is now."""
        return self._add(CONSTANT, [], self.state.poses[thing], rests=True)

    def position(self, placement: Placement, rests: bool, snug: int = APART) -> int:
        weights = 0.0, placement.per_metre, 0.0
        variable = self._add(
            POSITION, placement.regions, placement.near, 0, rests, snug, 0, weights
        )
        self._base_of[variable] = placement.base
        return variable

    def joined(self, base: int, regions: list[TaskSpaceRegion]) -> int:
        """The pose of a part in `regions` of the variable `base`, which must be the last added."""
        return self._add(RELPOSE, regions, regions[0].anchor, base, snug=MATED, weights=(0, 3, 0))

    def fixed_grasp(self, thing: int, arm: int) -> int:
        """The constant grasp of a held object, or with NOTHING that of an empty hand."""
        state, hand, value = self.state, self.state.robot.hands[arm], EYE
        closed = opened = float(state.q[state.world.arms["finger"][arm]])
        if thing != NOTHING:
            value = invert(state.poses[thing]) @ state.hand(arm, state.q)
            opened = hand.opening(hand.gap_at(closed), self.effort == 1)
            state.put(thing, state.poses[thing])
        return self._add(CONSTANT, [TaskSpaceRegion(EYE, closed=closed, opened=opened)], value)

    def grasp(
        self,
        thing: int,
        arm: int,
        shared: bool = False,
        partner: int = 0,
        taught: Array | None = None,
    ) -> int:
        """A grasp near the centre of mass, or as `taught`, or to one side if it is `shared`."""
        item, pose = self.state.things[thing], self.state.poses[thing]
        regions = grasp_regions(item, self.state.robot.hands[arm], self.effort == 1)
        if self.effort == 2 and not item.round:
            regions += askew(regions, pose[2, :3])
        if shared:
            liked, weights = EYE, (min(SHARING, 0.3 * max(item.extent)), 8.0, 0.0)
        elif taught is not None:
            liked, weights = taught, (0.0, 8.0, 0.7)
        else:
            rise = max(half_height(item, pose) - PALM, 0.0)
            liked, weights = from_xyz_rpy((rise * pose[2, :3]).tolist()), (0.0, 8.0, 0.0)
        return self._add(GRASP, regions, liked, partner=partner, weights=weights)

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

    def _thin(self, arm: int, thing: int, pose: int) -> bool:
        if thing == NOTHING or not self._rests[pose]:
            return False
        item, state = self.state.things[thing], self.state
        height = 2 * half_height(item, state.poses[thing])
        return is_thin(height, state.robot.hands[arm], state.world.clearance)

    def build(self) -> Graph:
        holds = [
            (
                keyframe,
                arm,
                -1 if thing == NOTHING else self.state.body(thing),
                pose,
                grasp,
                action == "hold",
                self._thin(arm, thing, pose),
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

    def events(self, graph: Graph) -> list[Event]:
        """The keyframes as the graph now has them."""
        variables, events, thin = graph.variables, [], iter(graph.holds["thin"].tolist())
        values, chosen = variables["value"].copy(), variables["region"].tolist()
        rests, parents = self._rests, variables["parent"].tolist()
        for q, uses in zip(graph.q.copy(), self.keyframes, strict=True):
            contacts, base = [], NOTHING
            for action, arm, thing, pose, grasp in uses:
                region = self._regions[chosen[grasp]]
                mate = next((use.thing for use in uses if use.pose == parents[pose]), NOTHING)
                fingers = region.closed, region.opened
                contacts.append(
                    Contact(
                        action, arm, thing, values[pose], *fingers, rests[pose], next(thin), mate
                    )
                )
                base = self._base_of.get(pose, base)
            events.append(Event(self.label, q, tuple(contacts), base))
        return events
