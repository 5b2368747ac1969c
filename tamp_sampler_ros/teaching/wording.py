"""Conditions, constraints and whole tasks in plain words."""

from math import pi

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import NEXT_TO, Allowed, Constraint, Linear, Spatial, Step, Task

_RELATIONS = {
    "next_to": "next to",
    "left": "left of",
    "right": "right of",
    "front": "in front of",
}
_SEVERAL = {
    "ask": "If several choices fit, list them and do nothing.",
    "any": "If several choices fit, take any that is feasible.",
    "repeat": "Repeat until nothing is left to do.",
}


def listed(words: list[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def _value(value: Attribute) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def say_condition(attribute: str, condition: Allowed | Attribute) -> str:
    if not isinstance(condition, Allowed):
        return f"{attribute} is {_value(condition)}"
    if condition.one_of:
        return f"{attribute} is {listed([_value(value) for value in condition.one_of], 'or')}"
    if condition.min is None:
        return f"{attribute} is at most {condition.max:g}"
    if condition.max is None:
        return f"{attribute} is at least {condition.min:g}"
    return f"{attribute} is from {condition.min:g} to {condition.max:g}"


def say_constraint(constraint: Constraint) -> str:
    if isinstance(constraint, Spatial):
        relation = _RELATIONS.get(constraint.relation, constraint.relation)
        text = f"{constraint.slot} is {'straight ' * constraint.straight}{relation} {constraint.to}"
        gap = f" (a gap under {100 * (constraint.gap or NEXT_TO):g} cm)"
        return text + gap * (constraint.relation == "next_to")
    if isinstance(constraint, Linear):
        (y_slot, y), (x_slot, x) = constraint.y, constraint.x
        slope = f"{constraint.slope:g} times " * (constraint.slope != 1)
        sign = "plus" if constraint.offset > 0 else "minus"
        offset = f" {sign} {abs(constraint.offset):g}" * (constraint.offset != 0)
        within = "or more" if constraint.or_more else f"within {constraint.tolerance:g}"
        return f"the {y} of {y_slot} is {slope}the {x} of {x_slot}{offset}, {within}"
    if len(attributes := set(constraint.values())) == 1:
        return f"{listed(list(constraint))} have the same {attributes.pop()}"
    sides = [f"the {attribute} of {slot}" for slot, attribute in constraint.items()]
    return f"{listed(sides)} are the same"


def _say_place(step: Step) -> str:
    if step.reference is None:
        return "at ({:g}, {:g}, {:g}) in the world".format(*step.xyz)
    if step.reference == step.carried:
        return "at a set offset from where it was"
    centred = step.alignment[:2] == ("centre", "centre") and not any(step.xyz[:2])
    if step.alignment[2] == "on":
        return f"on {step.reference}" + ", off its centre" * (not centred)
    return f"{'in line with' if centred else 'at a set offset from'} {step.reference}"


def _say_freedom(step: Step) -> str:
    free = [
        f"{100 * slack:g} cm either way along {axis}"
        for axis, slack in zip("xyz", step.tolerance.xyz, strict=True)
        if slack
    ]
    if min(step.tolerance.rpy) >= pi:
        free.append("on any face" if step.release else "in any orientation")
    elif step.tolerance.rpy[2] >= pi:
        free.append("turned any way about the vertical")
    return f" (free: {listed(free)})" if free else ""


def say_step(step: Step) -> str:
    if step.grasp:
        return f"grasp {step.grasp}"
    verb = f"put {step.release}" if step.release else f"carry {step.carry} through a pose"
    verb = f"pass with the hand {step.hand}" if step.hand else verb
    return f"{verb} {_say_place(step)}{_say_freedom(step)}"


def say_task(task: Task) -> str:
    lines = ["Find:"] if task.slots else []
    for slot, conditions in task.slots.items():
        whose = listed([say_condition(*condition) for condition in conditions.items()])
        lines.append(f"  {slot}: {f'an object whose {whose}' if whose else 'any object'}")
    if task.constraints:
        lines += ["such that:", *(f"  {say_constraint(each)}" for each in task.constraints)]
    lines += ["Then:", *(f"  {n}. {say_step(step)}" for n, step in enumerate(task.steps, 1))]
    return "\n".join([*lines, _SEVERAL[task.several]])
