"""The exceptions. Each is also one of Python's own, and says the cause and then the remedy."""

import sys
import warnings
from typing import Any


def warn(notice: str) -> None:
    """For the core's notices. The warning points at the first caller outside the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(notice, stacklevel=level)


class Error(Exception):
    """Any failure that slidedb foresees. An attribute is None where it does not apply."""

    index: int | None = None
    """Which of many boards it concerns."""
    tile: int | None = None
    """The tile that does not belong, or is repeated."""
    lower_bound: int | None = None
    """The distance that a search proved before it ended."""
    partial: Any = None
    """What a call on many boards had finished, in the form of its whole result."""
    finished: Any = None
    """For each of the boards that were given, whether it is in `partial`."""


class InputError(Error, ValueError):
    """A board, an option or a request makes no sense as it is written."""


class MissingDatabaseError(Error, LookupError):
    """The work needs a database, and none fits the shape, goal and metric."""


class LimitError(Error, RuntimeError):
    """The work ran out of time, memory or disk space."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class BadFileError(FileError):
    """A file is no slidedb database, has a newer format, or is damaged."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no file of that name."""


class OutputExistsError(FileError, FileExistsError):
    """A build would replace a file."""
