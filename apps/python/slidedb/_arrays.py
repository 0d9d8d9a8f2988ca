"""Many boards in one call, on every core and without the interpreter's lock."""

from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack, overload

import numpy as np
import numpy.typing as npt

from . import _core
from ._answers import Solution
from ._board import BoardArray, Boards, many, texts
from ._errors import InputError
from ._options import (
    BoardLike,
    BoardOptions,
    Distances,
    Notation,
    Options,
    PuzzleOptions,
    ShapeLike,
    request,
)
from ._progress import partial_as
from ._records import data_frame

if TYPE_CHECKING:
    import pandas

MOVES = "UDLR"
"""The blank's moves, in the order of the columns of `optimal_moves`."""


def distances(boards: Boards, **options: Unpack[Options]) -> npt.NDArray[np.int32]:
    """Each board's distance, or -1.

    >>> distances(["412/503", "213/450"])
    array([ 5, -1], dtype=int32)
    """
    with partial_as(np.asarray):
        return _core.distances(request(options, Options), many(boards))


class Bounds(NamedTuple):
    """What is proved of each board's distance. They are equal where that is known."""

    lower: npt.NDArray[np.int32]
    upper: npt.NDArray[np.int32]


def bounds(boards: Boards, **options: Unpack[Options]) -> Bounds:
    """What can be proved of each board in `time_limit`, which is 1 s unless told and no failure.

    >>> bounds(["412/503", "213/450"])
    Bounds(lower=array([ 5, -1], dtype=int32), upper=array([ 5, -1], dtype=int32))
    """
    if options.get("time_limit") is None:
        options["time_limit"] = 1
    with partial_as(Bounds._make):
        return Bounds._make(_core.bounds(request(options, Options), many(boards)))


def optimal_moves(
    boards: Boards, *, actions: str | None = None, **options: Unpack[Options]
) -> npt.NDArray[np.bool_]:
    """For each board, whether a shortest solution starts with U, D, L or R, or as in `actions`.

    The shape is (n, 4). With `metric="mtm"` it has a third axis, for runs of 1, 2, ... tiles.

    >>> optimal_moves(["412/503"])
    array([[False, False,  True, False]])
    """
    if options.get("method") == "quick":
        raise InputError('optimal_moves() needs exact distances; leave out method="quick"')
    with partial_as(lambda found: found[1]):
        return _core.optimal_moves(request(options, Options, actions=actions), many(boards))[1]


def solutions(
    boards: Boards,
    *,
    notation: Notation = "blank",
    actions: str | None = None,
    compact: bool = False,
    all: bool = False,
    steps: bool = False,
    **options: Unpack[Options],
) -> list[Solution]:
    """What `solve` gives for each board."""
    asked = request(
        options, Options, notation=notation, actions=actions, compact=compact, all=all, steps=steps
    )

    def written(records: list[str]) -> list[Solution]:
        return [Solution._written(record, notation, actions) for record in records]

    with partial_as(written):
        return written(_core.solutions(asked, many(boards)))


class Parts(NamedTuple):
    """What each pattern database makes of each board."""

    values: npt.NDArray[np.int32]
    """A row for each board, and a column for each pattern."""
    tiles: list[list[int]]
    """Those of each pattern."""


@overload
def estimates(
    boards: Boards,
    heuristic: str | None = None,
    *,
    parts: Literal[False] = False,
    **options: Unpack[BoardOptions],
) -> npt.NDArray[np.int32]: ...
@overload
def estimates(
    boards: Boards,
    heuristic: str | None = None,
    *,
    parts: Literal[True],
    **options: Unpack[BoardOptions],
) -> Parts: ...
def estimates(
    boards: Boards,
    heuristic: str | None = None,
    *,
    parts: bool = False,
    **options: Unpack[BoardOptions],
) -> npt.NDArray[np.int32] | Parts:
    """A built-in heuristic's value for each board; or with `parts`, that of each pattern.

    >>> estimates(["867/254/301"], "manhattan")
    array([21], dtype=int32)
    >>> estimates(["1234/5678/9ABC/D0EF"], "patterns", parts=True, mirror=False).values.sum(axis=1)
    array([2])
    """
    asked = request(options, BoardOptions, heuristic=heuristic)
    if not parts:
        with partial_as(np.asarray):
            return _core.estimates(asked, many(boards))
    if heuristic not in (None, "patterns"):
        raise InputError(f'{heuristic} has no parts; ask for those of "patterns"')
    return Parts(*_core.pattern_parts(asked, many(boards)))


def estimate(
    board: BoardLike, heuristic: str | None = None, **options: Unpack[BoardOptions]
) -> int:
    """The same for one board.

    >>> estimate("867/254/301", "linear-conflict")
    23
    """
    return _core.estimate(request(options, BoardOptions, heuristic=heuristic), board)


def sample(
    shape: ShapeLike | None = None,
    n: int = 1,
    *,
    distance: Distances | None = None,
    each: bool = False,
    up_to: bool = False,
    uniform: bool = True,
    seed: int | None = None,
    **options: Unpack[PuzzleOptions],
) -> BoardArray:
    """Random solvable boards without repeats, as an array of shape (n, rows, columns).

    `distance` is one, or the least and the most. `each` draws `n` at each of them, and `up_to` all
    where there are fewer. The draw is uniform; `uniform=False` gives that up, to reach rarer ones.
    A seed gives the command line's boards.

    >>> texts(sample((3, 3), n=2, distance=20, seed=7))
    ['170/452/386', '026/431/857']
    """
    asked = request(
        options,
        PuzzleOptions,
        shape=shape,
        count=n,
        distance=distance,
        each=each,
        up_to=up_to,
        uniform=uniform,
        seed=seed,
    )
    return _core.sample(asked)


class States(NamedTuple):
    """Boards with their distances: the nearest first, then in the order of their texts."""

    boards: BoardArray
    distances: npt.NDArray[np.int32]

    def to_frame(self) -> "pandas.DataFrame":
        return data_frame({"board": texts(self.boards), "distance": self.distances})


class _NamedStates(States):
    goal: str

    def to_frame(self) -> "pandas.DataFrame":
        boards = texts(self.boards, goal=self.goal)
        return data_frame({"board": boards, "distance": self.distances})


def states(
    shape: ShapeLike | None = None,
    *,
    distance: Distances = (0, None),
    **options: Unpack[PuzzleOptions],
) -> States:
    """Every solvable board of a small puzzle, or those at some distances; of any, those near the goal.

    >>> boards, distances = states((2, 3))
    >>> boards.shape, int(distances.max())
    ((360, 2, 3), 21)
    """
    boards, found, goal = _core.states(
        request(options, PuzzleOptions, shape=shape, distance=distance)
    )
    if goal is None:
        return States(boards, found)
    named = _NamedStates(boards, found)
    named.goal = goal
    return named
