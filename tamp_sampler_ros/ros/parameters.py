"""A settings model as a node's parameters."""

import typing
from typing import Any

import rclpy
from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.schema import Model, Record, parse
from tamp_sampler_ros.paths import config_path


class CellSettings(Record):
    """The parameters of every node that knows the robot."""

    cell: str = Field(str(config_path("cells", "dual_panda.yaml")), description="The cell file.")
    world_frame: str = Field("world", description="The tf frame of the cell file's origin.")


def _descriptor(field: FieldInfo) -> ParameterDescriptor:
    # Dynamic typing lets `speed:=1` stand for 1.0. The settings model checks the type.
    descriptor = ParameterDescriptor(
        description=field.description or "", read_only=True, dynamic_typing=True
    )
    bounds = {
        key: getattr(rule, key)
        for rule in field.metadata
        for key in ("ge", "gt", "le", "lt")
        if hasattr(rule, key)
    }
    low, high = bounds.get("ge", bounds.get("gt")), bounds.get("le", bounds.get("lt"))
    if typing.get_origin(field.annotation) is typing.Literal:
        choices = ", ".join(map(str, typing.get_args(field.annotation)))
        descriptor.additional_constraints = f"one of: {choices}"
    elif low is not None and high is not None and field.annotation is int:
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
    elif low is not None and high is not None:
        span = FloatingPointRange(from_value=float(low), to_value=float(high))
        descriptor.floating_point_range = [span]
    return descriptor


def declare(node: Node, kind: type[Model], prefix: str = "") -> Model:
    """Declare a read-only parameter for each field of `kind`, and return their checked values.

    A field that is a model or a dict gives parameters named `field.inner`.
    """
    values: dict[str, Any] = {}
    for name, field in kind.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            values[name] = declare(node, field.annotation, f"{prefix}{name}.")
            continue
        if typing.get_origin(field.annotation) is dict:
            start, descriptor = f"{prefix}{name}.", _descriptor(field)
            values[name] = {
                key.removeprefix(start): node.declare_parameter(key, None, descriptor).value
                for key in node._parameter_overrides  # rclpy has no public list of them
                if key.startswith(start)
            }
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        shown = list(default) if isinstance(default, tuple) else default
        try:
            value = node.declare_parameter(prefix + name, shown, _descriptor(field)).value
        except rclpy.exceptions.ParameterException as error:
            raise InputError(f"parameters: {prefix}{name}: {error}") from None
        if value != shown:
            values[name] = value
    return parse(kind, values, f"parameters {prefix}".rstrip(" ."))
