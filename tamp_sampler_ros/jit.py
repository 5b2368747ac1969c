"""Numba decorators whose cache notices a change in any module that a kernel imports.

Numba's own cache lies beside the source and watches only the file that defines a function, so a
kernel would keep running the old code of a helper from another file. Here each module caches in
the user's folder, under a name made from its source and that of all the package's modules that it
imports. So all installs of one release share their compiled code, and none is written to.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Self, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core.caching import IndexDataCacheFile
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
    place = "/".join(path.parts[len(PACKAGE.parts) :])  # compiled code names its module
    whole = "".join([numba.__version__, np.__version__, place, source, *stamps])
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


class _CheckedFiles(IndexDataCacheFile):
    """Numba's files, each with a checksum at its end. A damaged one counts as missing.

    Left alone, Numba raises an error on a file that was cut short, and runs one with wrong bytes.
    """

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        yield (buffer := BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(buffer.getvalue() + _checksum(buffer.getvalue()))

    def _load_index(self) -> Any:
        return super()._load_index() if _is_intact(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_intact(self._data_path(name)) else None


def _checksum(content: bytes) -> bytes:
    return crc32(content, 1).to_bytes(4)  # from 1, so that a file of zeros does not pass


def _is_intact(path: str) -> bool:
    try:
        content = Path(path).read_bytes()
    except OSError:
        return False
    return content[-4:] == _checksum(content[:-4])


def _compile(function: Function, **options: Any) -> Function:
    settings: Any = numba.config
    previous = settings.CACHE_LOCATOR_CLASSES
    settings.CACHE_LOCATOR_CLASSES = f"{__name__}.CacheLocator"
    try:
        compiled: Any = numba.njit(**OPTIONS, **options)(function)
    finally:
        settings.CACHE_LOCATOR_CLASSES = previous
    if not settings.DISABLE_JIT:
        compiled._cache._cache_file.__class__ = _CheckedFiles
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
