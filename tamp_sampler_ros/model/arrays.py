"""The types of the arrays that kernels take, and of the records in them."""

from collections.abc import Iterator
from typing import Annotated, Any, Protocol, Self, SupportsIndex, TypeVar, get_args, overload

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array

Flags = NDArray[np.bool_]
Indices = NDArray[np.int64]
Singles = NDArray[np.float32]
Pose = Annotated[Array, ("f8", (4, 4))]
Vector3 = Annotated[Array, ("f8", 3)]
Vector6 = Annotated[Array, ("f8", 6)]
Index32 = Annotated[int, "u4"]
_PLAIN = {int: "i8", float: "f8", bool: "?"}


class Struct(Protocol):
    """The fields of a NumPy record. Kernels read them as attributes, and Python by their names."""

    def __getitem__(self, field: Any) -> Any: ...
    def __setitem__(self, field: str, value: Any) -> None: ...


Item = TypeVar("Item", covariant=True)


class Records(Protocol[Item]):
    """A NumPy array of records."""

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Item: ...
    @overload
    def __getitem__(self, index: slice, /) -> Any: ...
    @overload
    def __getitem__(self, index: str, /) -> Any: ...
    @overload
    def __getitem__(self, index: list[str], /) -> Any: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __array__(self) -> NDArray[np.void]: ...
    def copy(self) -> Self: ...


def dtype_of(struct: type) -> np.dtype[np.void]:
    """The aligned dtype with the fields that a class declares."""
    fields = struct.__annotations__.items()
    return np.dtype(
        [(name, _PLAIN.get(kind) or get_args(kind)[1]) for name, kind in fields], align=True
    )
