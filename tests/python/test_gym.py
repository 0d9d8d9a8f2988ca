"""The Gymnasium environment, and the boards and actions of PyPI's sliding-puzzles."""

import gymnasium
import numpy as np
import plain
import pytest
from gymnasium.utils.env_checker import check_env

import slidedb

NAME = "slidedb.gym:Puzzle-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"shape": (3, 3), "distance": (5, 20)},
        {"shape": (2, 3), "metric": "mtm"},
        {"goal": "111/220"},
    ],
)
def test_gymnasiums_checker_passes(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_random_play_agrees_with_a_plain_search():
    env, truth = gymnasium.make(NAME, shape=(2, 3), distance=12, actions="URDL"), plain.truth()
    seen, info = env.reset(seed=1)
    board = plain.frozen(seen.tolist())
    assert truth[board] == 12
    for action in np.random.default_rng(1).integers(4, size=200):
        after = [plain.moved(board, letter) for letter in "URDL"]
        assert info["legal_moves"].tolist() == [each is not None for each in after]
        assert info["optimal_moves"].tolist() == [truth.get(a) == truth[board] - 1 for a in after]
        board = after[action] or board
        seen, reward, solved, _, info = env.step(action)
        assert (plain.frozen(seen.tolist()), info["distance"]) == (board, truth[board])
        assert (reward, solved) == (-1, board == plain.GOAL)


def test_thousands_of_boards_step_together_and_are_dealt_anew():
    env = gymnasium.make_vec(NAME, num_envs=2000, shape=(3, 3), distance=7)
    _, info = env.reset(seed=1)
    for left in (6, 5, 4, 3, 2, 1, 0, 7):
        _, _, solved, _, info = env.step(info["optimal_moves"].argmax(axis=1))
        assert (set(info["distance"]), set(solved)) == ({left}, {left == 0})


def test_the_boards_and_actions_of_sliding_puzzles_go_through_unchanged():
    sliding_puzzles = pytest.importorskip("sliding_puzzles")
    env = sliding_puzzles.make(w=3, variation="raw", seed=1)
    board, _ = env.reset()
    board, theirs = board.copy(), {"blank": -1, "actions": "DURL"}
    (distance,) = slidedb.distances([board], blank=-1)
    actions = list(map(int, slidedb.solve(board, **theirs).moves.split()))
    assert [env.step(action)[2] for action in actions] == [False] * (distance - 1) + [True]
    assert slidedb.check(board, actions, **theirs)
