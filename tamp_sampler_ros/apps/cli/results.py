"""What commands leave on disk: never another's file replaced, and no result of an earlier run."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tamp_sampler_ros.model.errors import InputError


def spare_inputs(output: Path, inputs: Iterable[Path | None]) -> None:
    """Raise InputError if `output` is one of `inputs`, under any name."""
    for path in inputs:
        if path and path.exists() and output.exists() and output.samefile(path):
            raise InputError(f"{path}: the result would overwrite it; choose another --out")


def not_ours(path: Path, kind: str) -> InputError:
    return InputError(f"{path}: it exists and is no {kind}; move it, or choose another --out")


@contextmanager
def replacing() -> Iterator[set[Path]]:
    """A set for an earlier run's results. Take each out when it is written again.

    Those that are left are removed however this run ends, so that none passes for one of its own.
    """
    stale = set[Path]()
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield stale
    finally:
        signal.signal(signal.SIGTERM, handler)
        for path in stale:
            try:
                path.resolve().unlink(missing_ok=True)  # a link stays, for the next run
            except OSError as error:
                print(f"error: {path} is stale, but stays: {error.strerror}", file=sys.stderr)
