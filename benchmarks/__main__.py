"""Run benchmarks, each in a process of its own, so that none meets another's memory or threads."""

import os
import platform
from multiprocessing import get_context
from typing import Annotated

import typer

from benchmarks.topics import find_topics, run_topic
from tamp_sampler_ros.apps.cli.running import run_command
from tamp_sampler_ros.model.errors import InputError, unknown

USUAL = (
    "problems",
    "keyframes",
    "paths",
    "shapes",
    "scaling",
    "examples",
    "distances",
    "interfaces",
    "service",
    "samplers",
)


def run(
    topics: Annotated[
        list[str] | None, typer.Argument(help="By default, those of docs/benchmarks.md.")
    ] = None,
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
    given = {"count": count, "seed": seed, "families": family}
    options, failed = {key: value for key, value in given.items() if value is not None}, []
    for name in topics or USUAL:
        print(f"\n## {name}: {known[name]}", flush=True)
        process = get_context("spawn").Process(target=run_topic, args=(name, options))
        process.start()
        process.join()
        if process.exitcode:
            failed.append(name)
    if failed:
        raise SystemExit(f"these topics ended with an error: {', '.join(failed)}")


if __name__ == "__main__":
    run_command(run)
