"""The keywords that the functions share, as the text that the library's table of options checks."""

import itertools
import math
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Literal, TypedDict

import numpy.typing as npt

from . import _core
from ._errors import InputError
from ._progress import ProgressLike
from ._solvers import OpenFile, PathLike, solver_for

BoardLike = str | Iterable[Any] | npt.NDArray[Any]
ShapeLike = str | int | Sequence[int]
Distances = int | tuple[int | None, int | None] | range | str
Metric = Literal["stm", "mtm"]
Method = Literal["auto", "lookup", "bfs", "astar", "idastar", "quick"]
Notation = Literal["blank", "tile", "number"]

_MOST_ITEMS = 2_000_000
_MOST_SECONDS = 1e9  # the table's limit, which stands in for infinity


class PuzzleOptions(TypedDict, total=False):
    """The keywords of every function."""

    goal: BoardLike | None
    metric: Metric | None
    db: PathLike | OpenFile | None
    time_limit: float | None
    threads: int | None
    mirror: bool
    progress: ProgressLike


class BoardOptions(PuzzleOptions, total=False):
    """Those of a function that reads boards."""

    shape: ShapeLike | None
    blank: str | int | None


class Options(BoardOptions, total=False):
    """Those of a function that solves them."""

    method: Method
    effort: int | None
    heuristic: str | None


def name_of(function: object) -> str:
    return text_of(getattr(function, "__name__", type(function).__name__))


def text_of(value: object) -> str:
    """As the library's reader takes it: as Python prints plain lists, numbers and strings."""
    if type(value) is str:
        return value.encode(errors="replace").decode()
    room = _MOST_ITEMS

    def plain(item: Any) -> Any:
        nonlocal room
        room -= math.prod(max(side, 1) for side in getattr(item, "shape", ()))
        if room < 0:
            raise InputError(f"this has over {_MOST_ITEMS:,} items, so it is no board or solution")
        if isinstance(item, Enum):
            return item.name
        if hasattr(item, "tolist"):
            return item.tolist()
        if isinstance(item, Iterable) and not isinstance(item, str):
            return [plain(each) for each in item]
        return item

    return text_of(str(plain(value)))


def _whole(value: Any) -> str:
    return "all" if isinstance(value, str) and value == "all" else str(operator.index(value))


def _seconds(value: Any) -> str:
    if not isinstance(value, numbers.Real):
        raise TypeError
    return str(min(float(value), _MOST_SECONDS))


def _distances(value: Any) -> str:
    if isinstance(value, range) and value.step == 1 and value:
        value = value[0], value[-1]
    if isinstance(value, str | range):
        return str(value)
    if not isinstance(value, tuple | list):
        return _whole(value)
    if len(value) != 2:
        raise TypeError
    return "..".join("" if end is None else _whole(end) for end in (value[0] or 0, value[1]))


def _shape(value: Any) -> str:
    if isinstance(value, str):
        return value
    sides = value if isinstance(value, Iterable) else (value, value)
    return "x".join(map(_whole, itertools.islice(sides, 3)))


def _name(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


# For an option's name, or else its type: what a value must be, and how it is written.
_WRITERS: dict[str, tuple[str, Callable[[Any], str | bytes]]] = {
    "flag": ("True or False", lambda value: "true" if value else "false"),
    "whole": ("a whole number", _whole),
    "seconds": ("a number of seconds", _seconds),
    "bytes": (
        "a number of bytes",
        lambda value: value if isinstance(value, str) else f"{int(value)}B",
    ),
    "distances": ("a number, a range, or the least and the most", _distances),
    "choice": ("a name", _name),
    "text": ("text", text_of),
    "path": ("a path", os.fsencode),
    "shape": ("(rows, columns), such as (3, 4)", _shape),
    "heuristic": ("a name (only audit() takes a function)", _name),
}
_WRITER_OF = {
    name: _WRITERS.get(name, _WRITERS[kind]) for name, (kind, _, _) in _core.OPTIONS.items()
}
_OFF_BY_DEFAULT = {name for name, row in _core.OPTIONS.items() if row[:2] == ["flag", ""]}


def request(options: Mapping[str, Any], kind: type, **own: Any) -> "_core.Request":
    """`kind` is the class above that the calling function declares; `own` has its other keywords.

    A keyword that is None counts as left out.
    """
    if not options and not own:
        return solver_for(None), [], None
    known = kind.__annotations__
    for name in options:
        if name not in known:
            _core.refuse_other_puzzles(name)
            raise TypeError(f"unexpected keyword {name!r}; the options here are {', '.join(known)}")
    own.update(options)
    db, progress = own.pop("db", None), own.pop("progress", None)
    texts = []
    for name, value in own.items():
        if value is None or (value is False and name in _OFF_BY_DEFAULT):
            continue
        wanted, write = _WRITER_OF[name]
        try:
            texts.append((name, write(value)))
        except TypeError:
            keyword = {"count": "n", "output": "path"}.get(name, name)
            raise TypeError(f"{keyword} must be {wanted}, not {value!r}") from None
    return solver_for(db, ("method", "lookup") in texts), texts, progress
