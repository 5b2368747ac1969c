"""Numba decorators whose cache notices a change in any module that a kernel imports.

Numba's own cache watches only the file that defines a function, so a kernel would keep running
the old code of a helper from another file. Here each module caches in a folder named after its
source and that of all the package's modules that it imports.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.types import unliteral

from tamp_sampler_ros.paths import PACKAGE, cache_path

Function = TypeVar("Function", bound=Callable[..., Any])
IMPORT = re.compile(r"^from (tamp_sampler_ros[\w.]*) import", re.MULTILINE)
OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"contract", "reassoc", "nsz"},
}


@cache
def _stamp(module: str) -> str:
    path = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    if not path.is_file():
        return ""
    source = path.read_text(encoding="utf-8")
    whole = source + "".join(_stamp(imported) for imported in IMPORT.findall(source))
    return hashlib.sha256(whole.encode()).hexdigest()[:16]


def _compile(function: Function, **options: Any) -> Function:
    settings: Any = numba.config
    previous = settings.CACHE_DIR
    settings.CACHE_DIR = str(cache_path("kernels", _stamp(function.__module__)))
    try:
        compiled: Any = numba.njit(**OPTIONS, **options)(function)
    finally:
        settings.CACHE_DIR = previous
    if not settings.DISABLE_JIT:
        # Without this, Numba compiles a function again for each constant that a caller passes.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, kws: resolve(tuple(map(unliteral, args)), kws)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that may create arrays. It releases the GIL."""
    return _compile(function, _nrt=True, forceinline=False)


def inner(function: Function) -> Function:
    """Compile a function that neither creates nor returns arrays, and so counts no references."""
    return _compile(function, _nrt=False, forceinline=False)


def small(function: Function) -> Function:
    """Like `inner`, for a few lines of arithmetic that belong inside their caller's loop."""
    return _compile(function, _nrt=False, forceinline=True)
