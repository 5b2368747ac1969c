"""Run the benchmarks. A topic is a module of this folder that has a `main` function."""

import ast
import importlib
import inspect
import os
import platform
import sys
from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.model.errors import InputError, unknown


def find_topics() -> dict[str, str]:
    """Each topic's first line, read without importing what the topic needs."""
    topics = {}
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        module = ast.parse(path.read_text(encoding="utf-8"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body):
            topics[path.stem] = (ast.get_docstring(module) or "").partition("\n")[0]
    return topics


def run(
    topics: Annotated[list[str] | None, typer.Argument(help="What to run; all by default.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="Cases for each row.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The first case's seed.")] = None,
    family: Annotated[list[str] | None, typer.Option(help="Only this family; repeatable.")] = None,
    list_topics: Annotated[bool, typer.Option("--list", help="List the topics.")] = False,
) -> None:
    """Run benchmarks, and print their tables. An option reaches the topics that have it."""
    known = find_topics()
    if list_topics:
        print("\n".join(f"{name:14} {line}" for name, line in known.items()))
        return
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ[name] = "1"
    from benchmarks.families import FAMILIES

    for kind, names, valid in (("topic", topics, known), ("family", family, FAMILIES)):
        for name in names or ():
            if name not in valid:
                raise InputError(unknown(kind, name, valid))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    options = {"count": count, "seed": seed, "families": family}
    for name in topics or known:
        print(f"\n## {name}: {known[name]}", flush=True)
        main = importlib.import_module(f"benchmarks.{name}").main
        taken = inspect.signature(main).parameters
        main(**{key: value for key, value in options.items() if key in taken and value is not None})


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(run)
    try:
        app()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
