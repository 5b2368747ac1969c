"""Numba decorators whose cache notices a change in any module that a kernel imports.

Numba's own cache lies beside the source and watches only the file that defines a function, so a
kernel would keep running the old code of a helper from another file. Here each module caches in
the user's folder, under a name made from its source and that of all the package's modules that it
imports. So all installs of one release share their compiled code, and none is written to.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Self, TypeVar, cast

import numba
import numpy as np
from numba.core.types import unliteral

from tamp_sampler_ros.model.errors import InputError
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
def _stamp(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    imported = (PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in IMPORT.findall(source))
    stamps = [_stamp(module) for module in imported if module.is_file()]
    whole = "".join([numba.__version__, np.__version__, source, *stamps])
    return hashlib.sha256(whole.encode()).hexdigest()[:16]


class CacheLocator:
    """Where a function's compiled code is kept. Numba's `CACHE_LOCATOR_CLASSES` asks for this."""

    def __init__(self, source: Path, line: int) -> None:
        self._folder, self._line = cache_path("kernels", _stamp(source)), line

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self:
        return cls(Path(source), function.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise InputError(
                f"{self._folder}: compiled code cannot be kept there ({error.strerror}); "
                "set TAMP_SAMPLER_CACHE to a folder that you can write to"
            ) from None

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return str(self._line)


def _compile(function: Function, **options: Any) -> Function:
    settings: Any = numba.config
    previous = settings.CACHE_LOCATOR_CLASSES
    settings.CACHE_LOCATOR_CLASSES = f"{__name__}.CacheLocator"
    try:
        compiled: Any = numba.njit(**OPTIONS, **options)(function)
    finally:
        settings.CACHE_LOCATOR_CLASSES = previous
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
