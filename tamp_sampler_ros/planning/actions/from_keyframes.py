"""Keyframes become actions: they are acted out as taught, to see which object goes where."""

from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Keyframe
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.planning.actions.base import Action
from tamp_sampler_ros.planning.actions.carry import Carry
from tamp_sampler_ros.planning.actions.place import PlaceAt
from tamp_sampler_ros.planning.constraints.placements import Aim
from tamp_sampler_ros.planning.state import NOTHING, State

GRASP_TOLERANCE = 0.002  # metres by which a TCP that closes may be outside its object


class _Rollout:
    """`open_actions` has, by object, the carrying that has begun and not yet ended."""

    def __init__(self, state: State) -> None:
        self.state, self.actions = state, list[Action]()
        self.model: WorldModel[int] = state.copy()
        self.open_actions: dict[int, Carry] = {}

    def _arm(self, number: int, keyframe: Keyframe) -> int:
        """The keyframe's arm. One without a name gets a negative number, by what it carries."""
        arms = list(self.state.robot.cell.arms)
        if keyframe.arm in arms:
            return arms.index(keyframe.arm)
        if keyframe.arm is not None and not (keyframe.carried or keyframe.reference):
            raise InputError(f"keyframes[{number}].arm: {unknown('arm', keyframe.arm, arms)}")
        carried, grips = self.state.index.get(keyframe.carried or ""), self.model.attachments
        holding = (arm for arm, grip in grips.items() if carried in (None, grip.thing))
        return next(holding, NOTHING if carried is None else NOTHING - 1 - carried)

    def _taken(self, keyframe: Keyframe, point: Array) -> int:
        if keyframe.carried is not None:
            return self.state.index[keyframe.carried]
        there = self.model.at(point, GRASP_TOLERANCE)
        return next((thing for thing in there if thing in self.state.movable), NOTHING)

    def _finish(self, action: Action) -> None:
        action.after = self.actions[-1:]
        self.actions.append(action)
        self.open_actions.pop(action.thing, None)

    def _carry(self, label: str, thing: int, arm: int) -> Carry:
        label = f"{label}, carrying {self.state.things[thing].id}"
        return self.open_actions.setdefault(
            thing, Carry(label, thing, taught=True, arm=max(arm, NOTHING))
        )

    def add(self, number: int, keyframe: Keyframe) -> None:
        arm, label, grips = (
            self._arm(number, keyframe),
            f"keyframe {number}",
            self.model.attachments,
        )
        hand = keyframe.pose @ self.state.robot.hands[max(arm, 0)].tcp_T_hand
        if arm not in grips and keyframe.gripper == "closed":
            thing = self._taken(keyframe, hand[:3, 3])
            if thing == NOTHING:
                raise InputError(f"keyframes[{number}]: the gripper closes on no movable object")
            carry = self._carry(label, thing, arm)
            if arm >= 0 and not carry.vias and grips.holders(thing):
                carry.arm = arm
            grips.attach(arm, hand, thing, self.model.poses[thing])
            if carry.thing_T_hand is None:
                carry.thing_T_hand = invert(grips[arm].holder_T_thing)
            return
        reference = self.state.index.get(keyframe.reference or "", NOTHING)
        thing = grips[arm].thing if arm in grips else NOTHING
        if keyframe.carried is not None and self.state.index[keyframe.carried] != thing:
            cause = f"that arm has not closed on {keyframe.carried!r}"
            raise InputError(f"keyframes[{number}].carried: {cause}")
        for other in list(self.open_actions.values()):
            if other.thing != thing and (other.vias or other.thing == reference):
                self._finish(other)
        if reference == thing:
            reference = NOTHING
        meant = None if reference == NOTHING else self.model.poses[reference]
        self.model.move_holder(arm, hand)
        aim = Aim(
            hand if thing == NOTHING else self.model.poses[thing],
            keyframe.tolerance,
            reference,
            meant,
        )
        if thing == NOTHING:
            bound = arm != NOTHING and keyframe.reference is None
            self._finish(Carry(label, NOTHING, vias=[aim], taught=True, arm=arm, only_arm=bound))
            return
        carry = self._carry(label, thing, arm)
        if keyframe.gripper == "closed":
            carry.vias.append(aim)
            return
        del grips[arm]
        if not grips.holders(thing):
            self._finish(PlaceAt(**vars(carry), target=aim))

    def end(self) -> list[Action]:
        for carry in list(self.open_actions.values()):
            holder = self.state.holder(carry.thing)
            carry.only_arm = NOTHING not in (carry.arm, holder) and holder != carry.arm
            self._finish(carry)
        return self.actions


def from_keyframes(state: State, keyframes: tuple[Keyframe, ...]) -> list[Action]:
    rollout = _Rollout(state)
    for number, keyframe in enumerate(keyframes):
        rollout.add(number, keyframe)
    return rollout.end()
