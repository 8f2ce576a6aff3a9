"""Spells Python values as the command line takes them. The program alone decides which of them are valid.

Each public function serves one kind of option, and returns a value for each time that the option is given.
"""

import csv
import io
import itertools
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypeGuard, TypeVar

from ._files import InputFile
from ._program import Error

_T = TypeVar("_T")

Many: TypeAlias = _T | Iterable[_T]
Count: TypeAlias = SupportsIndex | float
Text: TypeAlias = str | SupportsIndex | float
Square: TypeAlias = str | tuple[SupportsIndex, ...]
Knight: TypeAlias = str | tuple[SupportsIndex | range, ...]
Board: TypeAlias = str | SupportsIndex | tuple[SupportsIndex | range, SupportsIndex | range]
TwoSquares: TypeAlias = str | tuple[Square, Square]
Marks: TypeAlias = Many[Square] | Mapping[Any, Text]
Renames: TypeAlias = Many[str] | Mapping[Any, Text]
File: TypeAlias = str | os.PathLike[str]
Grid: TypeAlias = File | Iterable[Iterable[object]] | Mapping[Any, object]

Value: TypeAlias = str | InputFile
Speller: TypeAlias = Callable[[object], Sequence[Value]]

# A longer list would not fit a command line, and an endless one must not hang.
_MAX_ITEMS = 100_000


def switch(value: object) -> list[str]:
    if _is_list(value) or value not in (True, False):
        raise _refusal(value, "use True or False")
    return [""] if value else []


def on_off(value: object) -> list[str]:
    if not _is_list(value) and value in (True, False):
        return ["on" if value else "off"]
    return texts(value)


def texts(value: object) -> list[str]:
    return [_text(item) for item in _items(value)]


def comma_list(value: object) -> list[str]:
    items = texts(value)
    return [",".join(items)] if items else []


def squares(value: object) -> list[str]:
    items = _items(value)
    return [_square(items)] if _is_pair(items) else [_square(item) for item in items]


def knights(value: object) -> list[str]:
    items = _items(value)
    if _is_pair(items, range):
        return _products(items, ",")
    return [knight for item in items for knight in (knights(item) if _is_list(item) else texts(item))]


def boards(value: object) -> list[str]:
    """A tuple of two is a width and a height, and a list of two is two boards."""
    if isinstance(value, range):
        return _ranges(value)
    if isinstance(value, tuple) and _is_pair(value, range):
        return _products(value, "x")
    return [board for item in _items(value) for board in (boards(item) if _is_list(item) else texts(item))]


def walks(value: object) -> list[str]:
    # The program joins single squares into one walk.
    items = _items(value)
    if not items:
        raise Error("the walk has no square", "give at least the start")
    return squares(items) if _is_pair(items) else [" ".join(squares(item)) for item in items]


def two_squares(value: object) -> list[str]:
    items = [_items(item) for item in _items(value)]
    if len(items) == 2 and all(_is_pair(item) or (len(item) == 1 and ":" not in str(item[0])) for item in items):
        return [":".join(square for item in items for square in squares(item))]
    return [":".join(squares(item)) for item in items]


def marks(value: object) -> list[str]:
    return _entries(value, ":") if isinstance(value, Mapping) else squares(value)


def renames(value: object) -> list[str]:
    return _entries(value, "=") if isinstance(value, Mapping) else texts(value)


def file(value: object) -> list[Value]:
    if not isinstance(value, str | os.PathLike):
        raise _refusal(value, "give a file's name or a Path")
    return [InputFile.read(value)]


def themes(value: object) -> list[Value]:
    names = [os.fspath(item) if isinstance(item, os.PathLike) else _text(item) for item in _items(value)]
    return [InputFile.read(name) if name.lower().endswith(".toml") else name for name in names]


def shape(value: object) -> list[Value]:
    """Each row is a line of a shape's file, or a list of cells in which True is a square and False a gap."""
    if not _is_list(value):
        return file(value)
    lines = [row.rstrip("\r\n") if isinstance(row, str) else "".join(map(_sign, _row(row))) for row in _rows(value)]
    return [InputFile("shape.txt", "\n".join(lines).encode(errors="replace"))]


def own_values(value: object) -> list[Value]:
    """A grid is written as a list of squares, so that the program cannot take its first row for a header."""
    if not _is_list(value):
        return file(value)
    if isinstance(value, Mapping):
        entries, size = list(value.items()), None
    else:
        rows = [_row(row) for row in _rows(value)]
        if len({len(row) for row in rows}) > 1:
            raise Error("its rows differ in length", "give None for a square without a value")
        entries = [((x, y), cell) for y, row in enumerate(reversed(rows)) for x, cell in enumerate(row)]
        size = f"{len(rows[0])}x{len(rows)}"
    lines = io.StringIO()
    writer = csv.writer(lines)
    writer.writerow(["square", "value"])
    writer.writerows((_square(square), str(cell)) for square, cell in entries if cell is not None)
    return [InputFile("values.csv", lines.getvalue().encode(errors="replace"), grid_size=size)]


def _rows(value: object) -> list[object]:
    if hasattr(value, "columns"):
        raise Error("a data frame may be a grid or a table", "give its `to_numpy()`, or a dict from squares to values")
    if not (rows := _items(value)):
        raise Error("it has no row", "give a list of rows, the top one first")
    return rows


def _row(value: object) -> list[object]:
    if not _is_list(value):
        raise _refusal(value, "give a list of rows, the top one first, and each a list of cells")
    return _items(value)


def _sign(value: object) -> str:
    """Returns the character that stands for one cell in a shape's file."""
    value = _scalar(value)
    if isinstance(value, bool):
        return "." if value else "#"
    if len(text := _text(value)) != 1:
        raise _refusal(value, "give each cell as True for a square, False for none, or one character")
    return text


def _refusal(value: object, hint: str) -> Error:
    return Error(f"cannot use {reprlib.repr(value)}", hint)


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    # A NumPy array of no dimensions claims to be iterable, and is not.
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _items(value: object) -> list[object]:
    if not _is_list(value):
        return [value]
    if isinstance(value, Mapping):
        raise _refusal(value, "give a value, or a list of them")
    items = list(itertools.islice(value, _MAX_ITEMS + 1))
    if len(items) > _MAX_ITEMS:
        raise Error(f"the list has over {_MAX_ITEMS:,} items", "give fewer, or give them in a file")
    # A set's own order changes from run to run.
    return sorted(items, key=repr) if isinstance(value, set | frozenset) else items


def _is_pair(items: Sequence[object], *other_types: type) -> bool:
    return len(items) == 2 and all(isinstance(item, (numbers.Number, *other_types)) for item in items)


def _scalar(value: object) -> object:
    """Returns a NumPy number as Python's own."""
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", None) == 0 else value


def _text(value: object) -> str:
    if isinstance(value, str):
        # A member of an enum of strings would print as its name.
        return str.__str__(value)
    value = _scalar(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Number):
        raise _refusal(value, "give text or a number")
    return str(value).removesuffix(".0")


def _square(value: object) -> str:
    items = _items(value)
    if _is_list(value) and not _is_pair(items):
        raise _refusal(value, 'write a square like "d4" or (3, 3)')
    return ",".join(map(_text, items))


def _ranges(value: object) -> list[str]:
    if isinstance(value, range) and value and value.step == 1:
        return [f"{value[0]}..{value[-1]}"]
    return texts(value)


def _products(pair: Sequence[object], separator: str) -> list[str]:
    return texts(map(separator.join, itertools.product(*map(_ranges, pair))))


def _entries(mapping: Mapping[object, object], separator: str) -> list[str]:
    return [f"{_square(key)}{separator}{_text(text)}" for key, text in mapping.items()]
