"""Database files: building one, and asking one."""

import functools
import inspect
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Concatenate, Literal, ParamSpec, Self, TypeVar

from . import (
    _analyses,
    _answers,
    _arrays,
    _audits,
    _board,
    _core,
    _dataset,
    _grading,
    _marking,
    _tables,
)
from ._options import BoardLike, Metric, PuzzleOptions, ShapeLike, request
from ._progress import ProgressLike
from ._records import Record
from ._solvers import OpenFile, PathLike, look_again

Storage = Literal["auto", "rows", "packed", "patterns"]
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class Build(Record):
    """What `slidedb-build --format json` prints. It serves wherever a path does."""

    path: str
    shape: str
    goal: str
    metric: Metric
    storage: Storage
    states: int
    entries: int
    max_distance: int | None
    bytes: int
    search_seconds: float
    write_seconds: float

    _in_repr = ("path", "shape", "goal", "metric", "storage", "bytes")

    def __fspath__(self) -> str:
        return self.path


def build(
    shape: ShapeLike,
    path: PathLike | None = None,
    *,
    goal: BoardLike | None = None,
    metric: Metric | None = None,
    storage: Storage = "auto",
    patterns: str | Sequence[str] = (),
    include_unsolvable: bool = False,
    force: bool = False,
    threads: int | None = None,
    memory: float | str | None = None,
    work_dir: PathLike | None = None,
    progress: ProgressLike = None,
) -> Build:
    """Writes a puzzle's database: to `path`, or else where every function and program finds it.

    `patterns` is a split such as "6-6-3" or "1,2,3/4,5", or several. After an error or Ctrl-C
    there is no new file, and an old one is whole. A packed table that needs more than `memory`
    bytes is built on disk, in `work_dir`; then the same call resumes it.
    """
    puzzle = {"shape": shape, "goal": goal, "metric": metric}
    file = {"storage": storage, "include_unsolvable": include_unsolvable, "force": force}
    means = {"threads": threads, "memory": memory, "work_dir": work_dir}
    solver, texts, _ = request({}, PuzzleOptions, output=path, **puzzle, **file, **means)
    splits = [patterns] if isinstance(patterns, str) else patterns
    texts += [("patterns", str(each)) for each in splits]
    written, record = _core.build((solver, texts, progress))
    if path is None:
        look_again()
    return Build(Record._read(record), path=os.fsdecode(written))


def _on_this_file(
    function: Callable[_Parameters, _Result],
) -> Callable[Concatenate["Database", _Parameters], _Result]:
    def method(
        self: "Database", /, *arguments: _Parameters.args, **keywords: _Parameters.kwargs
    ) -> _Result:
        if keywords.setdefault("db", self) is not self:
            raise TypeError("a Database answers from its own file; leave out db=")
        return function(*arguments, **keywords)

    # For help(), which takes the first parameter of a method for `self`.
    signature = inspect.signature(function)
    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    vars(method)["__signature__"] = signature.replace(
        parameters=[own, *signature.parameters.values()]
    )
    functools.update_wrapper(method, function)
    return method


class Database(OpenFile):
    """One file, opened read-only. Any number of threads may use it at once.

    Its methods are the functions of the same names. They use this file alone, and take its shape,
    goal and metric unless told others.

    >>> with Database(build((2, 3), "2x3.db")) as database:
    ...     database.distance("412/503"), database.info.max_distance
    (5, 21)
    """

    info: Record
    """Its `shape`, `goal`, `metric`, `storage`, `states` and `max_distance`."""

    def __init__(self, path: PathLike) -> None:
        super().__init__(path)
        described = Record._read(_core.describe(request({"db": self}, PuzzleOptions)))
        self.info = Record(described, path=str(self.path))

    def close(self) -> None:
        """Frees its tables, once the calls that other threads have begun are over."""
        self._solver = None

    def verify(
        self, *, full: bool = False, threads: int | None = None, progress: ProgressLike = None
    ) -> Record:
        """Proves the file right, or raises BadFileError.

        Where that would take over a minute it tests a sample, unless `full` is set.
        """
        asked = request(
            {"db": self, "threads": threads, "progress": progress}, PuzzleOptions, full=full
        )
        entries, checked = _core.verify(asked)
        return Record(ok=True, entries=entries, checked=checked, full=checked == entries)

    is_solvable = _on_this_file(_board.is_solvable)
    distance = _on_this_file(_answers.distance)
    solve = _on_this_file(_answers.solve)
    hint = _on_this_file(_answers.hint)
    check = _on_this_file(_answers.check)
    checks = _on_this_file(_marking.checks)
    scramble = _on_this_file(_answers.scramble)
    distances = _on_this_file(_arrays.distances)
    optimal_moves = _on_this_file(_arrays.optimal_moves)
    solutions = _on_this_file(_arrays.solutions)
    estimate = _on_this_file(_arrays.estimate)
    estimates = _on_this_file(_arrays.estimates)
    sample = _on_this_file(_arrays.sample)
    states = _on_this_file(_arrays.states)
    stats = _on_this_file(_analyses.stats)
    worksheet = _on_this_file(_analyses.worksheet)
    audit = _on_this_file(_audits.audit)
    bounds = _on_this_file(_arrays.bounds)
    dataset = _on_this_file(_dataset.dataset)
    children = _on_this_file(_tables.children)
    rank = _on_this_file(_tables.rank)
    unrank = _on_this_file(_tables.unrank)
    table = _on_this_file(_tables.table)
    grade = _on_this_file(_grading.grade)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        info = self.info
        holds = f"{info.shape}, goal {info.goal}, {info.metric}, {info.storage}"
        return f"<Database {str(self.path)!r}: {'closed' if self._solver is None else holds}>"
