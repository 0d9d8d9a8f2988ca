"""Showing how far a long call has come, and keeping what it had finished when it failed."""

import contextlib
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_QUIET_SECONDS = 1.0


class Progress(NamedTuple):
    """What a function that is given as `progress` is told, about ten times a second."""

    stage: str
    """Such as "solving". A call may go through several."""
    done: int
    total: int | None
    unit: str
    lower_bound: int | None
    """The distance that a search has proved so far."""


ProgressLike = bool | Callable[[Progress], object] | None


def _is_watched() -> bool:
    in_notebook = "ipykernel" in sys.modules or "google.colab" in sys.modules
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Display:
    """The core makes one for a call that has any progress to tell, and closes it at the end."""

    def __init__(self, wanted: ProgressLike) -> None:
        self._wanted = _is_watched() if wanted is None else wanted
        self._shown_from = time.monotonic() + _QUIET_SECONDS
        self._bar: Any = None
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int, unit: str, bound: int | None) -> None:
        now = Progress(stage, done, total or None, unit, bound)
        if callable(self._wanted):
            self._wanted(now)
        elif self._wanted and time.monotonic() >= self._shown_from:
            self._draw(now)

    def _draw(self, now: Progress) -> None:
        if self._bar is None or now.stage != self._stage or now.done < self._bar.n:
            self.close()
            with warnings.catch_warnings(action="ignore"):  # of widgets that a notebook lacks
                from tqdm.auto import tqdm  # most calls end too soon to need it

            self._stage = now.stage
            self._bar = tqdm(
                desc=now.stage,
                initial=now.done,
                total=now.total,
                unit=f" {now.unit}",
                unit_scale=(now.total or sys.maxsize) > 100_000,
                leave=False,
                miniters=0,
            )
        if now.lower_bound is not None:
            self._bar.set_postfix_str(f"{now.lower_bound} moves or more", refresh=False)
        self._bar.total = now.total
        self._bar.update(now.done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextlib.contextmanager
def partial_as(convert: Callable[[Any], object]) -> Iterator[None]:
    """Gives the `partial` that the core leaves on an exception the form of the whole result.

    If the exception says which boards are `finished`, the others are left out first.
    """
    try:
        yield
    except BaseException as error:
        attributes = vars(error)
        if "partial" in attributes:
            found, finished = attributes["partial"], attributes.get("finished")
            if finished is not None and isinstance(found, tuple):
                found = tuple(array[finished] for array in found)
            elif finished is not None and not isinstance(found, list):
                found = found[finished]
            attributes["partial"] = convert(found)
        raise
