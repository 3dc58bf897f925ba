"""From any array of cells to the contiguous bytes that the native module takes."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native

BYTE = np.dtype(np.uint8)


def empty(shape: tuple[int, ...], dtype: DTypeLike = BYTE) -> NDArray[Any]:
    """As `np.empty`, which has another error for a shape past what memory can address."""
    if math.prod(length or 1 for length in shape) * np.dtype(dtype).itemsize > sys.maxsize:
        raise MemoryError(f"an array of the shape {shape} is too large for any memory")
    return np.empty(shape, dtype)


def holds_bytes(cells: NDArray[Any]) -> bool:
    """Whether the native module can use this array's own memory."""
    return cells.dtype.char in "B?" and cells.flags.c_contiguous


def as_array(array: ArrayLike) -> NDArray[Any]:
    """As `np.asarray`, but a copy if true is not always the byte 1. Pillow's is 255."""
    cells = np.asarray(array)
    if cells.dtype.char == "?" and holds_bytes(cells) and not _native.are_cells(cells.view(BYTE)):
        return cells.view(BYTE).astype(bool)
    return cells


def bytes_of(cells: NDArray[Any], name: str = "cells", states: int = 2) -> NDArray[np.uint8]:
    """A view of the cells if that is possible, and otherwise a copy."""
    if cells.ndim < 2:
        raise ValueError(f"{name} must have a height and a width, but the shape is {cells.shape}")
    # The native module names the board of a bad byte only if there are two states.
    if cells.dtype.char not in ("B?" if states == 2 else "?") and cells.size:
        _check_values(cells, name, states)
    if holds_bytes(cells):
        return cells if cells.dtype is BYTE else cells.view(BYTE)
    return cells.astype(BYTE, order="C")


def as_bytes(array: ArrayLike, name: str = "cells", states: int = 2) -> NDArray[np.uint8]:
    return bytes_of(as_array(array), name, states)


def check_dtype(dtype: np.dtype[Any], states: int) -> None:
    """Checks that a result of this dtype can hold every state."""
    if dtype.kind == "b" or (dtype.kind == "i" and np.iinfo(dtype).max < states - 1):
        raise TypeError(f"the dtype {dtype} cannot hold the rule's {states} states; use uint8")


def as_mask(where: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """One board for all boards of that shape if that will do, and otherwise one for each."""
    given = as_array(where)
    try:
        mask = np.broadcast_to(given, shape)
    except ValueError:
        raise ValueError(f"where has the shape {given.shape}, but the cells have {shape}") from None
    if math.prod(given.shape[:-2]) == 1:
        mask = np.broadcast_to(given.reshape(given.shape[-2:]), shape[-2:])
    try:
        result = bytes_of(mask, "where")
    except ValueError as error:
        raise ValueError(f"where must hold only 0 and 1: {error}") from None
    if not _native.are_cells(result):
        raise ValueError(f"where must hold only 0 and 1, but it holds {result.max()}")
    return result


def _check_values(cells: NDArray[Any], name: str, states: int) -> None:
    """Finds the values that are no states, and so might not survive the conversion to bytes."""
    if cells.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be bool, integers or floats, but the dtype is {cells.dtype}")
    if cells.dtype.kind != "f":
        # Read as unsigned, a negative integer is a large one.
        highest = int(cells.view(cells.dtype.str.replace("i", "u")).max())
        if highest < min(states, np.iinfo(cells.dtype).max + 1):
            return
    is_wrong = (cells != 0) & (cells != 1) if states == 2 else ~np.isin(cells, range(states))
    if is_wrong.any():
        first, is_batch = int(is_wrong.argmax()), math.prod(cells.shape[:-2]) > 1
        board, y, x = np.unravel_index(first, (cells.size, *cells.shape[-2:]))
        place = f"row {y}, column {x}" + (f" of board {board}" if is_batch else "")
        fault = "not 0 or 1" if states == 2 else f"but the rule's states are 0 to {states - 1}"
        raise ValueError(f"the cell at {place} is {cells.flat[first]}, {fault}")


def check_out(out: object, cells: NDArray[Any]) -> bool:
    """Checks that `out` can take the next generation of `cells`, and says if they are one array."""
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.shape != cells.shape:
        raise ValueError(f"out has the shape {out.shape}, but the cells have {cells.shape}")
    if out.dtype != cells.dtype:
        raise TypeError(f"out has the dtype {out.dtype}, but the cells have {cells.dtype}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if not out.flags.forc and _overlaps_itself(out):
        raise ValueError("out overlaps itself, so it cannot hold every cell")
    if out is cells:
        return True
    if not np.shares_memory(out, cells):
        return False
    if out.ctypes.data != cells.ctypes.data or out.strides != cells.strides:
        raise ValueError("out overlaps the cells, but is not the same array")
    return True


def _overlaps_itself(array: NDArray[Any]) -> bool:
    """Whether the steps along some axis fall within what the finer axes span."""
    span = array.itemsize
    for stride, length in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if length > 1 and stride < span:
            return True
        span += stride * (length - 1)
    return False
