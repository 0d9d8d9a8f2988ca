"""Heuristics and policies against the truth."""

import functools
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, Unpack, overload

import numpy as np
import numpy.typing as npt

from . import _core
from ._arrays import estimates
from ._board import Board, BoardArray, Boards, many
from ._errors import InputError
from ._options import Metric, PuzzleOptions, ShapeLike, name_of, request
from ._records import Comparison, Record, Report
from ._tables import children

Function = Callable[[Any], Any]
Heuristic = str | Function
_Result = TypeVar("_Result", "Audit", "PolicyAudit")


class Audit(Report, Record):
    """What `slidedb audit --format json` prints."""

    heuristic: str
    shape: str
    goal: str
    metric: Metric
    states: int
    complete: bool
    admissible: bool | None
    """None if no board refutes it, but not all were seen; likewise `consistent`."""
    consistent: bool | None
    overestimates: int
    exact: int
    mean: float
    mean_distance: float
    mean_absolute_error: float
    mean_squared_error: float
    optimal_move_share: float | None
    counterexamples: list[Record]
    inconsistencies: list[Record]
    by_distance: list[Record]

    _in_repr = ("heuristic", "shape", "states", "admissible", "consistent", "mean", "mean_distance")


class PolicyAudit(Report, Record):
    """How often the moves of a policy lead nearer: in all, and `by_distance`."""

    policy: str
    shape: str
    goal: str
    metric: Metric
    states: int
    optimal: int
    illegal: int
    optimal_move_share: float
    random_move_share: float
    """What a random legal move would get."""
    seed: int | None
    by_distance: list[Record]

    _in_repr = ("policy", "shape", "states", "optimal_move_share", "illegal")


class AuditOptions(PuzzleOptions, total=False):
    """The keywords of `audit`."""

    batch: bool
    boards: Boards | None
    blank: str | int | None
    sample: int | None
    seed: int | None


def _shown(board: BoardArray) -> str:
    try:
        return str(Board(board))
    except InputError:  # its tiles are those of a goal
        return str(board.tolist())


def _one_by_one(function: Function, boards: BoardArray) -> list[Any]:
    values = []
    for index, rows in enumerate(boards.tolist()):
        try:
            values.append(function(rows))
        except Exception as error:
            error.add_note(f"while auditing the board {_shown(boards[index])}")
            raise
    return values


def _estimates_by(rate: Function, boards: BoardArray) -> npt.NDArray[np.float64]:
    values = np.asarray(rate(boards))
    if values.shape not in ((len(boards),), (len(boards), 1)):
        raise InputError(
            f"the heuristic gave an array of shape {values.shape} for {len(boards)} boards; "
            "give one number for each"
        )
    values = np.ascontiguousarray(values, dtype=np.float64).reshape(-1)
    for index in np.flatnonzero(~np.isfinite(values))[:1]:
        raise InputError(
            f"the estimate of {_shown(boards[index])} is {values[index]}; give a finite number"
        )
    return values


def _moves_by(choose: Function, options: Any, boards: BoardArray) -> npt.NDArray[np.int64]:
    """The columns of `optimal_moves`, as if it had only two axes."""
    given = np.asarray(choose(boards))
    moves = children(boards[:1], **options).legal[0]
    if given.shape in ((len(boards), moves.size), (len(boards), *moves.shape)):
        scores = given.reshape(len(boards), -1).astype(np.float64)
        for index in np.flatnonzero(np.isnan(scores).any(axis=1))[:1]:
            raise InputError(f"a score of {_shown(boards[index])} is nan; give numbers")
        return np.asarray(scores.argmax(axis=1), dtype=np.int64)
    if given.shape in ((len(boards),), (len(boards), 1)) and given.dtype.kind in "iu":
        return np.ascontiguousarray(given, dtype=np.int64).reshape(-1)
    raise InputError(
        f"the policy gave {given.dtype} of shape {given.shape} for {len(boards)} boards; for each, "
        f"give the number of a move, or a score for each of the {moves.size} moves"
    )


def _named(given: object, what: str) -> list[tuple[str, Any]]:
    if isinstance(given, Mapping):
        pairs = [(str(name), each) for name, each in given.items()]
    else:
        several = given if isinstance(given, list | tuple) else [given]
        pairs = [(each if isinstance(each, str) else name_of(each), each) for each in several]
    for _, each in pairs:
        if not callable(each) and not (what == "heuristic" and isinstance(each, str)):
            wanted = (
                "a heuristic's name or a function first" if what == "heuristic" else "a function"
            )
            raise TypeError(f"audit() takes {wanted}, not {each!r}")
    if not pairs:
        raise InputError(f"there is nothing to audit; give a {what} or more")
    return pairs


def _reported(
    kind: type[_Result], forms: "_core.Forms", found: Sequence[object], given: object
) -> _Result | Comparison[_Result]:
    asked = request({}, PuzzleOptions)

    def report(each: object) -> _Result:
        record, *rest = forms(asked, [each])
        return kind._read(record)._with_forms(*rest)

    if not isinstance(given, Mapping | list | tuple):
        return report(found[0])
    return Comparison(map(report, found))._with_forms(*forms(asked, found)[1:])


@overload
def audit(
    heuristic: Heuristic, shape: ShapeLike | None = None, **options: Unpack[AuditOptions]
) -> Audit: ...
@overload
def audit(
    heuristic: list[Heuristic] | tuple[Heuristic, ...] | Mapping[str, Heuristic],
    shape: ShapeLike | None = None,
    **options: Unpack[AuditOptions],
) -> Comparison[Audit]: ...
@overload
def audit(
    *,
    policy: Function,
    shape: ShapeLike | None = None,
    actions: str | None = None,
    **options: Unpack[AuditOptions],
) -> PolicyAudit: ...
@overload
def audit(
    *,
    policy: Sequence[Function] | Mapping[str, Function],
    shape: ShapeLike | None = None,
    actions: str | None = None,
    **options: Unpack[AuditOptions],
) -> Comparison[PolicyAudit]: ...
def audit(
    heuristic: object = None,
    shape: ShapeLike | None = None,
    *,
    policy: object = None,
    actions: str | None = None,
    **options: Unpack[AuditOptions],
) -> Audit | PolicyAudit | Comparison[Audit] | Comparison[PolicyAudit]:
    """Checks a heuristic or a policy on every board, on `sample` random ones, or on your `boards`.

    A heuristic is the name of a built-in one, or a function from a list of rows to a number. A
    policy gives the number of a move in `actions`, or a score for each. With `batch`, a function
    takes an array of shape (n, rows, columns), and answers for all those boards.

    A list of either, or a dictionary that names them, gives a Comparison on the same boards.

    >>> audit(lambda board: board[1][2] != 0, (2, 3)).admissible
    True
    >>> [each.exact for each in audit(["misplaced", "manhattan"], (2, 3))]
    [18, 63]
    >>> audit(policy=optimal_moves, shape=(2, 3), batch=True).optimal_move_share
    1
    """
    shared: dict[str, Any] = {**options, "shape": shape}
    batch, boards = shared.pop("batch", False), shared.pop("boards", None)
    if isinstance(boards, Iterator):
        boards = list(boards)  # each audit reads them
    if shared.get("sample") is not None and shared.get("seed") is None:
        shared["seed"] = secrets.randbits(32)
    own = {name: shared.pop(name, None) for name in ("shape", "blank", "sample", "seed")}

    def in_batches(function: Function) -> Function:
        return function if batch else functools.partial(_one_by_one, function)

    def audit_heuristic(name: str, given: Heuristic) -> object:
        rate = in_batches(given) if callable(given) else None
        if isinstance(given, str) and (boards is not None or name != given):
            rate = functools.partial(estimates, heuristic=given, **{**shared, "progress": False})
        asked = request(shared, PuzzleOptions, heuristic=None if rate else given, **own)
        checked = None if rate is None else functools.partial(_estimates_by, rate)
        return _core.audit(asked, checked, name, None if boards is None else many(boards))

    def audit_policy(name: str, given: Function) -> object:
        choose = functools.partial(_moves_by, in_batches(given), shared)
        asked = request(shared, PuzzleOptions, actions=actions, **own)
        return _core.audit_policy(asked, choose, name, None if boards is None else many(boards))

    if policy is None:
        found = [audit_heuristic(*pair) for pair in _named(heuristic, "heuristic")]
        return _reported(Audit, _core.audit_forms, found, heuristic)
    if heuristic is not None:
        raise TypeError("audit() takes a heuristic or a policy; with policy=, write shape= too")
    found = [audit_policy(*pair) for pair in _named(policy, "policy")]
    return _reported(PolicyAudit, _core.policy_forms, found, policy)
