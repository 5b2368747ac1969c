"""The one exception for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, request or argument is wrong. The message names the place and the cause."""


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no valid `kind`, with the nearest valid name or a list of them."""
    names = list(valid)
    if close := get_close_matches(name, names, n=1):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    return f"unknown {kind} {name!r}; valid: {listed or 'none'}"
