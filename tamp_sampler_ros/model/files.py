"""Reading and writing YAML and JSON files: one loader, stated limits, atomic writes."""

import json
import os
import re
import uuid
from pathlib import Path
from typing import Any, ClassVar

import yaml
from pydantic import BaseModel

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.schema import Model, parse

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 32
MAX_VALUES = 2_000_000  # with aliases expanded


class _Loader(yaml.CSafeLoader):
    """Scalars as people mean them: `1e-3` is a number, while `on`, `no` and `007` are text."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"the key {key.value!r} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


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


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with or without a byte-order mark."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None


def _check_limits(text: str, path: Path) -> None:
    values, opened, anchored = 0, list[tuple[str | None, int]](), dict[str | None, int]()
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise InputError(f"{path}: the alias *{event.anchor} contains itself")
            values += anchored.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = values - before
        values += 1
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
        if values > MAX_VALUES:
            raise InputError(f"{path}: more values than the limit of {MAX_VALUES}")


def read_yaml(path: Path) -> Any:
    """The plain data of a YAML or JSON file."""
    text = read_text(path)
    try:
        _check_limits(text, path)
        data = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = ""
        if error.problem_mark and "cannot start any token" in str(error.problem):
            found = text[error.problem_mark.index : error.problem_mark.index + 1]
            hint = f": {found!r}; indent with spaces, and put such text in quotes"
        raise InputError(f"{path}{line}: {error.problem}{hint}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {str(error).splitlines()[0]}") from None
    if data is None:
        raise InputError(f"{path}: the file is empty")
    return data


def load(kind: type[Model], path: str | Path) -> Model:
    """Read and validate a file, such as `load(Problem, "problem.yaml")`."""
    path = Path(path)
    return parse(kind, read_yaml(path), str(path), path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a crash leaves the old file or the new one."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def save(value: BaseModel, path: str | Path) -> None:
    """Write a `Document`: JSON in full, or, for any other suffix, YAML without the defaults."""
    path = Path(path)
    if path.suffix == ".json":
        data = value.model_dump(mode="json", by_alias=True, exclude_none=True)
        text = json.dumps(data, ensure_ascii=False) + "\n"
    else:
        data = value.model_dump(mode="json", by_alias=True, exclude_defaults=True)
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
