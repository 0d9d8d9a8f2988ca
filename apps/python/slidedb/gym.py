"""A Gymnasium environment that knows the truth. It needs the extra `slidedb[gym]`.

>>> import gymnasium
>>> env = gymnasium.make("slidedb.gym:Puzzle-v0", shape=(3, 3), distance=5)
>>> board, info = env.reset(seed=1)
>>> board, reward, solved, cut_short, info = env.step(info["optimal_moves"].argmax())
>>> info["distance"], reward
(4, -1.0)
"""

from typing import Any, Unpack

import gymnasium
import numpy as np
import numpy.typing as npt
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from . import _core
from ._arrays import sample
from ._board import Board, BoardArray, many, texts
from ._errors import InputError
from ._options import Distances, PuzzleOptions, ShapeLike, request

Info = dict[str, Any]
Mask = npt.NDArray[np.bool_]

_MOST_IN_STOCK = 1024


class _Dealer:
    """Draws a distance evenly from a range, and then a uniform board at that distance."""

    def __init__(
        self, shape: ShapeLike | None, distance: Distances | None, options: PuzzleOptions
    ) -> None:
        self._shape, self._options = shape, options
        # One board at each shows that all can be dealt, and where an open range ends.
        self.examples = sample(
            shape, distance=distance, each=distance is not None, seed=0, **options
        )
        asked = request(options, PuzzleOptions)
        found = [] if distance is None else _core.distances(asked, many(self.examples)).tolist()
        self._distances: list[int | None] = [each for each in found if each > 0]
        if found and not self._distances:
            raise InputError("a board at distance 0 is solved already; start at 1")
        self.forget()

    def forget(self) -> None:
        """Makes what follows depend on the random numbers alone."""
        self._stock: dict[int | None, BoardArray] = {}
        self._drawn = 0

    def deal(self, count: int, random: np.random.Generator) -> BoardArray:
        distances = self._distances or [None]
        picks = random.integers(len(distances), size=count)
        boards = np.empty((count, *self.examples.shape[1:]), dtype=np.int16)
        for pick in np.unique(picks):
            wanted = picks == pick
            boards[wanted] = self._take(distances[pick], int(wanted.sum()), random)
        self._drawn += count
        return boards

    def _take(self, distance: int | None, count: int, random: np.random.Generator) -> BoardArray:
        stock = self._stock.get(distance, self.examples[:0])
        if len(stock) < count:
            # A draw costs much the same for many boards, so the stock grows with the demand.
            size = max(count, min(self._drawn // max(len(self._distances), 1), _MOST_IN_STOCK))
            stock = self._draw(distance, size, int(random.integers(2**63)))
            if len(stock) < size:  # those are all that there are
                stock = stock[random.integers(len(stock), size=size)]
        self._stock[distance] = stock[count:]
        return stock[:count]

    def _draw(self, distance: int | None, size: int, seed: int) -> BoardArray:
        measured = distance is not None
        if not measured and self.examples[0].size <= 6:  # a sample has no repeats
            size = min(size, 3)
        return sample(
            self._shape,
            size,
            distance=distance,
            each=measured,
            up_to=measured,
            seed=seed,
            **self._options,
        )


class _Games:
    """Any number of boards, with their labels and the boards one move on."""

    def __init__(
        self,
        count: int,
        shape: ShapeLike | None,
        distance: Distances | None,
        actions: str | None,
        options: PuzzleOptions,
    ) -> None:
        self.options: PuzzleOptions = {"progress": False, **options}
        self.dealer = _Dealer(shape, distance, self.options)
        self._asked = request(self.options, PuzzleOptions, actions=actions)
        self.set(self.dealer.examples[:1].repeat(count, axis=0))
        tiles = self.dealer.examples[0]
        self.board_space = Box(tiles.min(), tiles.max(), tiles.shape, np.int16)
        self.move_space: Discrete[np.int64] = Discrete(self._legal.shape[1])

    def set(self, boards: BoardArray) -> None:
        self.boards = boards
        self.distances, optimal = _core.optimal_moves(self._asked, many(boards))
        after, legal = _core.children(self._asked, many(boards))
        self._optimal, self._legal = (mask.reshape(len(boards), -1) for mask in (optimal, legal))
        self._after = after.reshape(len(boards), -1, *boards.shape[1:])

    def after(self, moves: npt.ArrayLike) -> BoardArray:
        chosen = np.asarray(moves)
        most = self._legal.shape[1] - 1
        sound = chosen.shape == self.distances.shape and chosen.dtype.kind in "iu"
        if not sound or chosen.min() < 0 or chosen.max() > most:
            raise InputError(f"each board needs one action, from 0 to {most}; this was {moves!r}")
        return np.asarray(self._after[np.arange(len(chosen)), chosen])

    def info(self) -> Info:
        return {
            "distance": self.distances.copy(),
            "optimal_moves": self._optimal,
            "legal_moves": self._legal,
            "action_mask": self._legal.astype(np.int8),  # as Discrete.sample() takes it
        }

    def pictures(self) -> list[str]:
        written = texts(self.boards, decimal=True, goal=self.options.get("goal"))
        return [text.replace("/", "\n") for text in written]


class PuzzleEnv(gymnasium.Env[BoardArray, np.int64]):
    """One board. Every step costs 1, and an illegal move leaves the board as it is.

    `reset(options={"board": ...})` starts from a board of your own.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - as in the base class

    def __init__(
        self,
        shape: ShapeLike | None = None,
        distance: Distances | None = None,
        actions: str | None = None,
        render_mode: str | None = None,
        **options: Unpack[PuzzleOptions],
    ) -> None:
        self._games = _Games(1, shape, distance, actions, options)
        self.observation_space = self._games.board_space
        self.action_space = self._games.move_space
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[BoardArray, Info]:
        super().reset(seed=seed)
        games = self._games
        if seed is not None:
            games.dealer.forget()
        if options and "board" in options:
            shape, goal = games.boards.shape[1:], games.options.get("goal")
            games.set(np.array([Board(options["board"], shape=shape, goal=goal)], dtype=np.int16))
        else:
            games.set(games.dealer.deal(1, self.np_random))
        return games.boards[0].copy(), self._info()

    def step(self, action: np.int64) -> tuple[BoardArray, float, bool, bool, Info]:
        self._games.set(self._games.after([action]))
        info = self._info()
        return self._games.boards[0].copy(), -1.0, info["distance"] == 0, False, info

    def render(self) -> Any:
        return self._games.pictures()[0] if self.render_mode else None

    def _info(self) -> Info:
        info = {name: values[0] for name, values in self._games.info().items()}
        return info | {"distance": int(info["distance"])}


class PuzzleVectorEnv(VectorEnv[BoardArray, npt.NDArray[np.int64], npt.NDArray[Any]]):
    """Many boards, which step in one call. On the step after its end, a board is dealt anew."""

    metadata = PuzzleEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        shape: ShapeLike | None = None,
        distance: Distances | None = None,
        actions: str | None = None,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[PuzzleOptions],
    ) -> None:
        self._games = _Games(num_envs, shape, distance, actions, options)
        self._most_steps = max_episode_steps or np.inf
        self._steps = np.zeros(num_envs, dtype=np.int64)
        self._ended = np.zeros(num_envs, dtype=np.bool_)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._games.board_space
        self.single_action_space = self._games.move_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[BoardArray, Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._games.dealer.forget()
        self._games.set(self._games.dealer.deal(self.num_envs, self.np_random))
        self._steps[:], self._ended[:] = 0, False
        return self._games.boards.copy(), self._info()

    def step(
        self, actions: npt.ArrayLike
    ) -> tuple[BoardArray, npt.NDArray[np.float64], Mask, Mask, Info]:
        games, anew = self._games, self._ended
        boards = games.after(actions)
        boards[anew] = games.dealer.deal(int(anew.sum()), self.np_random)
        games.set(boards)
        self._steps = np.where(anew, 0, self._steps + 1)
        solved = (games.distances == 0) & ~anew
        cut_short = self._steps >= self._most_steps
        self._ended = solved | cut_short
        return boards.copy(), np.where(anew, 0.0, -1.0), solved, cut_short, self._info()

    def render(self) -> Any:
        return tuple(self._games.pictures()) if self.render_mode else None

    def _info(self) -> Info:
        """A name with `_` in front says which boards have that entry."""
        info = self._games.info()
        return info | {f"_{name}": np.ones(self.num_envs, dtype=np.bool_) for name in info}


gymnasium.register(
    "Puzzle-v0",
    entry_point=f"{__name__}:PuzzleEnv",
    vector_entry_point=f"{__name__}:PuzzleVectorEnv",
    max_episode_steps=1000,
)
