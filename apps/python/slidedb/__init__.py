"""Exact answers for sliding-tile puzzles.

A board is a string, a list, a tuple or an array of its tiles row by row, with 0 for the blank.

>>> solve([[4, 1, 2], [5, 0, 3]]).moves
'LURRD'
>>> distances(sample((3, 3), n=3, distance=20))
array([20, 20, 20], dtype=int32)

The functions share these keywords:

goal        "standard", "blank-first", "snail", or a board
metric      "stm", or "mtm" to count a run of tiles as one move
db          a file or a Database to answer from, in place of those on the search path
time_limit  seconds for each search; 60 unless told
threads     every core unless told
mirror      False reads pattern databases one way only
progress    False for no bar during a long call, True for one anywhere, or a function
shape       (rows, columns), which a flat list may need
blank       what stands for the blank, if not 0 or None
method      "auto", "lookup", "bfs", "astar", "idastar", or "quick" for a short solution soon
effort      1 to 9, for "quick"
heuristic   a name, for "astar" and "idastar"
"""

from ._analyses import Statistics, compare, stats, worksheet
from ._answers import Hint, Solution, Verdict, apply, check, distance, hint, scramble, solve
from ._arrays import (
    MOVES,
    Bounds,
    Parts,
    States,
    bounds,
    distances,
    estimate,
    estimates,
    optimal_moves,
    sample,
    solutions,
    states,
)
from ._audits import Audit, PolicyAudit, audit
from ._board import FREE, WALL, Board, draw, is_solvable, texts
from ._core import VERSION
from ._database import Build, Database, build
from ._dataset import Dataset, dataset
from ._errors import (
    BadFileError,
    Error,
    FileError,
    InputError,
    LimitError,
    MissingDatabaseError,
    MissingFileError,
    OutputExistsError,
)
from ._grading import Attempt, Grade, grade
from ._marking import Marks, checks
from ._progress import Progress
from ._records import Comparison, Picture, Record
from ._tables import Children, children, rank, table, unrank

__version__ = VERSION
__all__ = [
    "FREE",
    "MOVES",
    "WALL",
    "Attempt",
    "Audit",
    "BadFileError",
    "Board",
    "Bounds",
    "Build",
    "Children",
    "Comparison",
    "Database",
    "Dataset",
    "Error",
    "FileError",
    "Grade",
    "Hint",
    "InputError",
    "LimitError",
    "Marks",
    "MissingDatabaseError",
    "MissingFileError",
    "OutputExistsError",
    "Parts",
    "Picture",
    "PolicyAudit",
    "Progress",
    "Record",
    "Solution",
    "States",
    "Statistics",
    "Verdict",
    "apply",
    "audit",
    "bounds",
    "build",
    "check",
    "checks",
    "children",
    "compare",
    "dataset",
    "distance",
    "distances",
    "draw",
    "estimate",
    "estimates",
    "grade",
    "hint",
    "is_solvable",
    "optimal_moves",
    "rank",
    "sample",
    "scramble",
    "solutions",
    "solve",
    "states",
    "stats",
    "table",
    "texts",
    "unrank",
    "worksheet",
]

# Tracebacks, help() and pickles then hold the public names, whichever file defines them.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
