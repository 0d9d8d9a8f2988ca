"""A whole puzzle as arrays, for value iteration and other tabular methods."""

from typing import NamedTuple, Unpack

import numpy as np
import numpy.typing as npt

from . import _core
from ._board import BoardArray, Boards, many
from ._errors import InputError
from ._options import BoardOptions, PuzzleOptions, ShapeLike, request


def rank(boards: Boards, **options: Unpack[BoardOptions]) -> npt.NDArray[np.int64]:
    """Each solvable board's number, from 0: by the blank's cell, then by the order of the tiles.

    >>> rank(["013/425", "412/503", "123/450"])
    array([  4, 276, 300])
    """
    return _core.rank(request(options, BoardOptions), many(boards))


def unrank(
    ranks: npt.ArrayLike, shape: ShapeLike | None = None, **options: Unpack[PuzzleOptions]
) -> BoardArray:
    """The boards of those numbers. The array has the axes of `ranks`, then rows and columns.

    >>> texts(unrank([276, 300], (2, 3)))
    ['412/503', '123/450']
    """
    given = np.asarray(ranks)
    if given.size and given.dtype.kind not in "iu":
        raise InputError(f"ranks are whole numbers of up to 63 bits, not {given.dtype}")
    asked = request(options, PuzzleOptions, shape=shape)
    boards = _core.unrank(asked, np.ascontiguousarray(given, dtype=np.int64).reshape(-1))
    return boards.reshape(*given.shape, *boards.shape[1:])


def table(shape: ShapeLike | None = None, **options: Unpack[PuzzleOptions]) -> npt.NDArray[np.int8]:
    """The distance of every solvable board, by its rank.

    >>> table((2, 3))[rank(["412/503"])]
    array([5], dtype=int8)
    """
    return _core.table(request(options, PuzzleOptions, shape=shape))


class Children(NamedTuple):
    """The boards one move on, with the axes of `optimal_moves` in front."""

    boards: BoardArray
    """Where a move is not legal, the board is as it was."""
    legal: npt.NDArray[np.bool_]


def children(
    boards: Boards, *, actions: str | None = None, **options: Unpack[BoardOptions]
) -> Children:
    """What each move makes of each board. The moves are in the order of `actions`, or of MOVES.

    >>> after, legal = children(["412/503"])
    >>> after.shape, texts(after[legal])
    ((1, 4, 2, 3), ['402/513', '412/053', '412/530'])
    """
    return Children(*_core.children(request(options, BoardOptions, actions=actions), many(boards)))
