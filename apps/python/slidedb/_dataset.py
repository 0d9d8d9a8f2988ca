"""Boards with exact labels, to train and test on."""

import dataclasses
import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
import numpy.typing as npt

from . import _core
from ._arrays import MOVES
from ._board import BoardArray, texts
from ._errors import InputError
from ._options import Distances, Metric, PuzzleOptions, ShapeLike, request
from ._progress import partial_as
from ._records import data_frame
from ._solvers import PathLike

if TYPE_CHECKING:
    import pandas

_ARRAYS = ("boards", "distances", "optimal_moves")


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """What `dataset` gives. Index it by a slice, a mask or a list for some of its boards."""

    boards: BoardArray
    distances: npt.NDArray[np.int32]
    optimal_moves: npt.NDArray[np.bool_]
    goal: str
    metric: Metric
    actions: str
    """The blank's moves, in the order of the columns of `optimal_moves`."""
    seed: int
    version: str
    """That of the slidedb which drew it."""

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, then columns."""
        return self.boards.shape[1], self.boards.shape[2]

    def split(self, test: float = 0.1, seed: int = 0) -> tuple[Self, Self]:
        """The boards to train on, and about the share `test` of them to test on.

        A board's side depends on the board and `seed` alone, and its mirror images go with it. So no
        dataset's test boards are among those of any other for training.
        """
        if not 0 <= test <= 1:
            raise InputError(f"test is a share of the boards, from 0 to 1, not {test!r}")
        asked = request({"goal": self.goal}, PuzzleOptions, shape=self.shape, seed=seed)
        held_out = _core.lots(asked, np.ascontiguousarray(self.boards, dtype=np.int16)) < test
        return self[~held_out], self[held_out]

    def save(self, path: PathLike) -> None:
        """Writes a .npz file, which `load` reads, and so does numpy.load() without pickle."""
        fields: dict[str, Any] = {**vars(self), "shape": self.shape, "seed": np.uint64(self.seed)}
        np.savez_compressed(path, **fields)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        with np.load(path, allow_pickle=False) as file:
            names = [field.name for field in dataclasses.fields(cls)]
            if missing := [name for name in names if name not in file]:
                raise InputError(f"{path} has no {missing[0]}; give a file that save() wrote")
            return cls(*(file[name] if name in _ARRAYS else file[name].item() for name in names))

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each board, with its distance and a column for each move."""
        flat = self.optimal_moves.reshape(len(self), int(np.prod(self.optimal_moves.shape[1:])))
        runs = range(1, flat.shape[1] // len(self.actions) + 1)
        names = [way * run for way in self.actions for run in runs]
        boards = texts(self.boards, goal=self.goal)
        moves = dict(zip(names, flat.T, strict=True))
        return data_frame({"board": boards, "distance": self.distances, **moves})

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, which: slice | npt.ArrayLike) -> Self:
        if not isinstance(which, slice) and np.ndim(which) != 1:
            raise TypeError("give a slice, a mask or a list; for one board, index `boards`")
        return dataclasses.replace(self, **{name: vars(self)[name][which] for name in _ARRAYS})

    def __iter__(self) -> Iterator[tuple[BoardArray, np.int32, npt.NDArray[np.bool_]]]:
        return zip(self.boards, self.distances, self.optimal_moves, strict=True)

    def __repr__(self) -> str:
        return (
            f"<Dataset of {len(self):,} boards: goal {self.goal}, {self.metric}, seed {self.seed}>"
        )


def dataset(
    shape: ShapeLike | None = None,
    *,
    per_distance: int = 1000,
    distance: Distances = (1, None),
    seed: int | None = None,
    actions: str | None = None,
    **options: Unpack[PuzzleOptions],
) -> Dataset:
    """`per_distance` uniform boards at each distance, or all of them where there are fewer.

    They come with their distances and optimal moves, the nearest first. A seed gives the same ones
    on any machine. Beyond 12 cells, `distance` needs an end.

    >>> data = dataset((3, 3), per_distance=100, distance=(1, 20), seed=1)
    >>> data.boards.shape, np.bincount(data.distances)[:10].tolist()
    ((1451, 3, 3), [0, 2, 4, 8, 16, 20, 39, 62, 100, 100])
    """
    chosen = secrets.randbits(32) if seed is None else seed
    drawing = {"count": per_distance, "distance": distance, "each": True, "up_to": True}
    asked = request(options, PuzzleOptions, shape=shape, seed=chosen, actions=actions, **drawing)

    def made_of(found: "_core.Labelled") -> Dataset:
        return Dataset(*found, (actions or MOVES).upper(), int(chosen), _core.VERSION)

    with partial_as(made_of):
        return made_of(_core.dataset(asked))
