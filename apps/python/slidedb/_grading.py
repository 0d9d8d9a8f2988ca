"""Running a user's solver for the library, which chooses the boards and marks the answers."""

import contextlib
import functools
import math
import numbers
import reprlib
import time
import traceback
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack

from . import _core
from ._answers import Verdict, above_board
from ._board import Board, Boards, many
from ._child import Child, EndedError
from ._options import Distances, Notation, PuzzleOptions, ShapeLike, name_of, request, text_of
from ._records import Record, data_frame

if TYPE_CHECKING:
    import pandas

Solver = Callable[[list[list[int]]], object]


class Attempt(Verdict):
    """The verdict on one board, with what the solver did there."""

    returned: str | None
    """As `repr` shows it, shortened."""
    error: str | None
    """The traceback, if it raised."""
    timed_out: bool
    seconds: float

    _in_repr = ("board", "distance", "remarks")


class Grade(Record):
    """How a solver did. It is true if the solver was right on every board."""

    solver: str
    total: int
    right: int
    wrong: int
    untried: int
    """Those of the wrong boards that came after a timeout."""
    timed_out: bool
    """A board took too long, which ended the grading."""
    smallest_failure: Attempt | None
    attempts: list[Attempt]

    _in_repr = ("solver", "right", "total", "smallest_failure")
    _text = ""

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each board that was tried."""
        return data_frame(self.attempts)

    def __bool__(self) -> bool:
        return self.wrong == 0

    def __str__(self) -> str:
        return f"{self.solver}: {self._text}"

    def _repr_html_(self) -> str:
        return above_board(str(self), self.smallest_failure)


class _Reply(NamedTuple):
    """The library's SolverReply."""

    seconds: float
    moves: str | None = None
    distance: str | None = None
    returned: str | None = None
    failure: str | None = None
    error: str | None = None
    timed_out: bool = False


def _handed_in(answer: object) -> tuple[object, object]:
    """The moves and the distance in what a solver returned."""
    if isinstance(answer, Mapping):
        return answer.get("moves"), answer.get("distance")
    if answer is None or answer is False or (isinstance(answer, float) and answer == math.inf):
        return None, -1
    if isinstance(answer, numbers.Number):
        return None, answer
    return answer, None


def _call(function: Solver, board: str) -> _Reply:
    rows = Board(board).tolist()
    began = time.perf_counter()
    try:
        answer = function(rows)
        moves, distance = (None if part is None else text_of(part) for part in _handed_in(answer))
        return _Reply(time.perf_counter() - began, moves, distance, text_of(reprlib.repr(answer)))
    except (Exception, SystemExit) as error:  # noqa: BLE001 - any failure is a result
        failure, trace = text_of(f"it raised {error!r}"), text_of(traceback.format_exc())
        return _Reply(time.perf_counter() - began, failure=failure, error=trace)


def _call_in(child: Child, timeout: float, board: str) -> _Reply:
    began = time.perf_counter()
    try:
        reply: _Reply = child.ask(board, timeout)
    except TimeoutError:
        failure = f"no answer within the timeout of {timeout} s"
        return _Reply(time.perf_counter() - began, failure=failure, timed_out=True)
    except EndedError as ending:
        return _Reply(time.perf_counter() - began, failure=f"it {ending}")
    return reply


def grade(
    function: Solver,
    shape: ShapeLike | None = None,
    *,
    n: int | Literal["all"] | None = None,
    distance: Distances | None = None,
    unsolvable: bool = True,
    boards: Boards | None = None,
    seed: int = 0,
    timeout: float | None = 10,
    notation: Notation | None = None,
    actions: str | None = None,
    require: Literal["moves"] | None = None,
    **options: Unpack[PuzzleOptions],
) -> Grade:
    """Runs a solver on boards from the easiest up, and marks its answers.

    `function` takes a list of rows. It returns the distance, or moves in any form that `check`
    reads, or else None or -1 for an unsolvable board. To raise an exception is to be wrong, and
    with `require="moves"` so is a distance alone.

    It gets `n` boards at each distance, 10 unless told, and up to `n` unsolvable ones; or all
    boards of up to 6 cells; or your own `boards`. It runs in another process, which is killed if
    a call lasts `timeout` seconds; the boards that are left then count as wrong. With
    `timeout=None` it runs in this process.

    >>> print(grade(lambda board: min(distance(board), 20), (2, 3)))
    <lambda>: 719 of 720 right
    The smallest failure is 450/123: the distance is 21, not 20
    """
    if not callable(function):
        raise TypeError(f"grade() takes the solver first, as a function, not {function!r}")
    chosen = {"count": n, "distance": distance, "unsolvable": unsolvable, "seed": seed}
    rules = {"timeout": timeout, "notation": notation, "actions": actions, "require": require}
    asked = request(options, PuzzleOptions, shape=shape, **chosen, **rules)
    with contextlib.ExitStack() as stack:
        run: Callable[[str], _Reply] = functools.partial(_call, function)
        if timeout is not None:
            child = stack.enter_context(contextlib.closing(Child(run)))
            run = functools.partial(_call_in, child, timeout)
        record, text = _core.grade(asked, run, None if boards is None else many(boards))
    result = Grade(solver=name_of(function), **Record._read(record))
    result["attempts"] = [Attempt(attempt) for attempt in result.attempts]
    if result.smallest_failure is not None:
        result["smallest_failure"] = Attempt(result.smallest_failure)
    result._text = text
    return result
