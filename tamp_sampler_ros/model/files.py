"""Reading and writing YAML and JSON files: one loader, stated limits, atomic writes."""

import json
import os
import re
import shutil
import uuid
from collections import Counter
from dataclasses import dataclass
from math import radians
from pathlib import Path
from typing import Any, ClassVar

import yaml
from pydantic import BaseModel

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.schema import Model, parse

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 32
MAX_VALUES = 2_000_000  # with aliases expanded
TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
TOO_MANY = f"more values than the limit of {MAX_VALUES}"


class _Decimal(float):
    """A number that keeps its spelling, so that the ids `1.1` and `1.10` stay two names."""

    __slots__ = ("spelling",)
    spelling: str

    def __str__(self) -> str:
        return self.spelling


class _Loader(yaml.CSafeLoader):
    """Scalars as people mean them: `1e-3` is a number, while `on`, `no` and `007` are text."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_decimal(self, node: yaml.ScalarNode) -> float:
        number = _Decimal(self.construct_yaml_float(node))
        number.spelling = node.value
        return number


_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_decimal)


class _RosLoader(_Loader):
    """With xacro's tags for angles. Where a key is repeated, the last value counts, or, as ROS
    merges the parameters of a node that is named twice, both mappings do."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        written = [pair for pair in node.value if pair[0].tag != "tag:yaml.org,2002:merge"]
        inherited, own = super().construct_mapping(node, True), dict[Any, Any]()
        for key, value in written:
            own = _merged(own, {self.construct_object(key): self.construct_object(value, True)})
        return inherited | own

    def construct_degrees(self, node: yaml.ScalarNode) -> float:
        return radians(self.construct_yaml_float(node))


def _merged(first: Any, second: Any) -> Any:
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return second
    return first | {key: _merged(first.get(key), value) for key, value in second.items()}


_RosLoader.add_constructor("!degrees", _RosLoader.construct_degrees)
_RosLoader.add_constructor("!radians", _RosLoader.construct_decimal)


class _Dumper(yaml.CSafeDumper):
    """Quotes the text that `_Loader` would take for something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


for _tag, _pattern, _first in (
    ("null", r"~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"[-+]?(0|[1-9][0-9]{0,17})", "-+0123456789"),
    (
        "float",
        r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)",
        "-+.0123456789",
    ),
    ("float", r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)", "-+."),
    ("merge", r"<<", "<"),
):
    for _side in (_Loader, _Dumper):
        _side.add_implicit_resolver(
            f"tag:yaml.org,2002:{_tag}", re.compile(f"^(?:{_pattern})$"), list(_first)
        )


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
    return content


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with or without a byte-order mark."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None


@dataclass(slots=True)
class _Open:
    """A list or mapping that is being read. A mapping's keys and values both count as `entries`."""

    anchor: str | None
    values_before: int
    keys: set[str] | None
    entries: int = 0
    last_key: str = ""


def _refusal(event: Any, cause: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=cause, problem_mark=event.start_mark)


def _survey(text: str, longest: dict[str, int], unique: bool) -> None:
    """Refuse what is past a limit, and repeated keys if they must be `unique`, as it streams by
    and before anything is built.

    `longest` has the most entries that the values of some of the top keys may have.
    """
    values, opened, anchored = 0, [_Open(None, 0, None)], dict[str | None, int]()
    for event in yaml.parse(text, _Loader):
        inside = opened[-1]
        if isinstance(event, yaml.CollectionEndEvent):
            anchored[inside.anchor] = values - opened.pop().values_before
        if not isinstance(event, yaml.NodeEvent):
            continue
        inside.entries += 1
        most = longest.get(opened[1].last_key) if len(opened) == 3 else None
        if most is not None and inside.entries > (most if inside.keys is None else 2 * most):
            raise _refusal(event, f"{opened[1].last_key}: more entries than the limit of {most}")
        if isinstance(event, yaml.ScalarEvent):
            if inside.keys is not None and inside.entries % 2:
                if unique and event.value in inside.keys:
                    raise _refusal(event, f"the key {event.value!r} is given twice")
                inside.keys.add(event.value)
                inside.last_key = event.value
        elif isinstance(event, yaml.AliasEvent):
            if any(each.anchor == event.anchor for each in opened):
                raise _refusal(event, f"the alias *{event.anchor} contains itself")
            values += anchored.get(event.anchor, 1) - 1
        elif len(opened) > MAX_DEPTH:
            raise _refusal(event, TOO_DEEP)
        else:
            keys = set[str]() if isinstance(event, yaml.MappingStartEvent) else None
            opened.append(_Open(event.anchor, values, keys))
        values += 1
        if values > MAX_VALUES:
            raise _refusal(event, TOO_MANY)


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is given twice")
    return mapping


def _read_json(text: str, path: Path) -> Any:
    """YAML's parser would do, but takes many times as long over a plan. No format nests deeply."""
    if text.count(",") > MAX_VALUES:
        raise InputError(f"{path}: {TOO_MANY}")
    try:
        return json.loads(text, object_pairs_hook=_mapping)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None


def read_yaml(path: Path, kind: type[BaseModel] | None = None) -> Any:
    """The plain data of a YAML or JSON file. Lists too long for `kind` may be refused early."""
    text = read_text(path)
    if path.suffix == ".json":
        return _read_json(text, path)
    longest = {
        name: rule.max_length
        for name, field in (kind.model_fields if kind else {}).items()
        for rule in field.metadata
        if hasattr(rule, "max_length")
    }
    return _parse_yaml(text, path, longest, _Loader)


def read_ros_yaml(path: Path) -> Any:
    """The plain data of a file of MoveIt's or ros2_control's, as those programs read it."""
    return _parse_yaml(read_text(path), path, {}, _RosLoader)


def parse_yaml(text: str, source: str) -> Any:
    """The plain data of YAML that comes from no file. Errors name its `source`."""
    return _parse_yaml(text, source, {}, _Loader)


def _parse_yaml(text: str, path: Path | str, longest: dict[str, int], loader: type[_Loader]) -> Any:
    try:
        _survey(text, longest, loader is _Loader)
        data = yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = ""
        if error.problem_mark and "cannot start any token" in str(error.problem):
            found = text[error.problem_mark.index : error.problem_mark.index + 1]
            hint = f": {found!r}; indent with spaces, and put such text in quotes"
        raise InputError(f"{path}{line}: {error.problem}{hint}") from None
    except (yaml.YAMLError, ValueError, LookupError) as error:  # the last two as from `!!int abc`
        raise InputError(f"{path}: {str(error).splitlines()[0]}") from None
    if data is None:
        raise InputError(f"{path}: the file is empty")
    return data


def load(kind: type[Model], path: str | Path) -> Model:
    """Read and validate a file, such as `load(Problem, "problem.yaml")`."""
    path = Path(path)
    return parse(kind, read_yaml(path, kind), str(path), path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a crash leaves the old file or the new one.

    A link keeps pointing at it, and it keeps its permissions.
    """
    try:
        target = Path(os.path.realpath(path))
        if (replacing := target.exists()) and not target.is_file():
            raise InputError(f"{path}: cannot be written: it is a folder or a device")
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with scratch.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if replacing:
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def save(value: BaseModel, path: str | Path) -> None:
    """Write a `Document`: JSON in full, or, for any other suffix, YAML without the defaults."""
    path = Path(path)
    if path.suffix == ".json":
        text = value.model_dump_json(exclude_none=True) + "\n"
    else:
        data = value.model_dump(mode="json", exclude_defaults=True)
        data = value.model_dump(include={"version"}) | data
        text = yaml.dump(
            data,
            Dumper=_Dumper,
            sort_keys=False,
            default_flow_style=None,
            allow_unicode=True,
            width=100,
        )
    write_atomically(path, text.encode())
