"""The one exception for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, request or argument is wrong. The message names the place and the cause."""


def nearest(name: str, valid: Iterable[str]) -> str | None:
    """The valid name that `name` may be a misspelling of. Capitals make no difference."""
    folded = {each.casefold(): each for each in valid}
    return next((folded[close] for close in get_close_matches(name.casefold(), folded, 1)), None)


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no valid `kind`, with the nearest valid name or a list of them."""
    names = list(valid)
    if close := nearest(name, names):
        return f"unknown {kind} {name!r}; did you mean {close!r}?"
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    return f"unknown {kind} {name!r}; valid: {listed or 'none'}"
