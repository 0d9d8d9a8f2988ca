"""A puzzle's statistics, and sheets to print."""

import itertools
import secrets
from collections.abc import Iterable
from typing import Literal, Unpack

from . import _core
from ._board import Boards, many
from ._errors import InputError
from ._options import (
    BoardLike,
    BoardOptions,
    Metric,
    Notation,
    PuzzleOptions,
    ShapeLike,
    request,
)
from ._records import Comparison, Picture, Record, Report
from ._solvers import OpenFile, PathLike


class Statistics(Report, Record):
    """What `slidedb stats --format json` prints."""

    shape: str
    goal: str
    metric: Metric
    states: int
    arrangements: int
    max_distance: int
    mean: float
    median: float
    stddev: float
    distribution: list[int]
    hardest: list[str]
    by_blank: list[list[int]] | None
    patterns: list[Record] | None

    _in_repr = ("shape", "goal", "metric", "sample", "max_distance", "mean", "splits")


def _statistics(asked: "_core.Request", found: object) -> Statistics:
    record, *forms = _core.stats_forms(asked, [found])
    return Statistics._read(record)._with_forms(*forms)


def stats(
    shape: ShapeLike | None = None,
    *,
    sample: int | None = None,
    seed: int | None = None,
    paths: bool = False,
    by: Literal["blank"] | None = None,
    log: bool = False,
    shares: bool = False,
    **options: Unpack[PuzzleOptions],
) -> Statistics:
    """How many boards lie at each distance; or an estimate of that from `sample` random boards.

    `paths` also counts shortest solutions and dead ends, and `by="blank"` splits the counts by the
    blank's cell. `log` and `shares` are for the chart.

    >>> stats((3, 3)).hardest
    ['647/850/321', '867/254/301']
    """
    chosen = {
        "sample": sample,
        "seed": seed,
        "paths": paths,
        "by": by,
        "log": log,
        "shares": shares,
    }
    asked = request(options, PuzzleOptions, shape=shape, **chosen)
    return _statistics(asked, _core.stats(asked))


def compare(
    shapes: Iterable[ShapeLike | None] = (None,),
    *,
    goals: Iterable[BoardLike] | None = None,
    dbs: Iterable[PathLike | OpenFile] | None = None,
    sample: int | None = None,
    seed: int | None = None,
    paths: bool = False,
    by: Literal["blank"] | None = None,
    log: bool = False,
    shares: bool = False,
    overlay: bool = False,
    **options: Unpack[PuzzleOptions],
) -> Comparison[Statistics]:
    """`stats` for every combination of the files, shapes and goals, side by side or in `overlay`.

    >>> [each.max_distance for each in compare([(2, 3), (2, 4)])]
    [21, 36]
    """
    if any(isinstance(several, str) for several in (shapes, goals, dbs)):
        raise TypeError("shapes, goals and dbs are lists; put even a single one in brackets")
    if isinstance(shapes, tuple) and any(isinstance(side, int) for side in shapes):
        raise TypeError(f"{shapes} is one shape; give a list of them, such as [(3, 4), (2, 6)]")
    combinations = itertools.product(
        [options.pop("db", None)] if dbs is None else dbs,
        shapes,
        [options.pop("goal", None)] if goals is None else goals,
    )
    if sample is not None and seed is None:
        seed = secrets.randbits(32)  # one serves all the puzzles
    chosen = {
        "sample": sample,
        "seed": seed,
        "paths": paths,
        "by": by,
        "log": log,
        "shares": shares,
    }
    asked = [
        request(options, PuzzleOptions, db=db, shape=shape, goal=goal, **chosen)
        for db, shape, goal in combinations
    ]
    if not asked:
        raise InputError("there is nothing to compare; give a shape or more")
    found = [_core.stats(each) for each in asked]
    style = request({}, PuzzleOptions, log=log, shares=shares, overlay=overlay)
    _, *forms = _core.stats_forms(style, found)
    return Comparison(map(_statistics, asked, found))._with_forms(*forms)


def worksheet(
    boards: Boards,
    *,
    notation: Notation = "blank",
    actions: str | None = None,
    compact: bool = False,
    **options: Unpack[BoardOptions],
) -> Picture:
    """A sheet of boards to print, with its answer key."""
    asked = request(options, BoardOptions, notation=notation, actions=actions, compact=compact)
    return Picture(_core.worksheet(asked, many(boards)))
