import concurrent.futures
import enum
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import plain
import pytest

import slidedb

Way = enum.Enum("Way", {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"})


def distance(board):
    return plain.truth().get(plain.frozen(board), -1)


def path(board):
    boards = [plain.frozen(board)]
    for move in plain.solution(board):
        boards.append(plain.moved(boards[-1], move))
    return boards


@pytest.mark.parametrize(
    "answer",
    [
        distance,
        lambda board: np.int64(distance(board)),
        lambda board: float(distance(board)),
        plain.solution,
        lambda board: list(plain.solution(board)),
        lambda board: map(Way, plain.solution(board)),
        path,
        lambda board: np.array(path(board)),
        slidedb.solve,
    ],
)
@pytest.mark.parametrize("no_way", [None, -1, "unsolvable"])
def test_a_right_solver_is_right_however_it_answers(answer, no_way):
    found = slidedb.grade(lambda b: no_way if distance(b) < 0 else answer(b), (2, 3), n=2)
    assert found, str(found)
    assert found.smallest_failure is None
    assert {attempt.distance for attempt in found.attempts} == set(range(-1, 22))


def test_a_small_puzzle_is_tried_whole_and_the_count_is_exact():
    seen = []

    def lazy(board):
        seen.append(plain.frozen(board))
        board.clear()  # its own copy
        return min(distance(seen[-1]), 15)

    found = slidedb.grade(lazy, (2, 3), timeout=None)
    assert set(seen) == set(plain.ALL)
    wrong = sum(moves > 15 for moves in plain.truth().values())
    assert (found.total, found.right, found.wrong) == (720, 720 - wrong, wrong)
    assert (found.smallest_failure.distance, found.smallest_failure.returned) == (16, "15")
    assert not found


@pytest.mark.parametrize("failure", [KeyError(3), RecursionError(), SystemExit(1)])
def test_a_solver_that_raises_fails_on_that_board_alone(failure):
    def brittle(board):
        if board == [[4, 1, 2], [5, 0, 3]]:
            raise failure
        return distance(board)

    found = slidedb.grade(brittle, (2, 3))
    assert (found.wrong, found.smallest_failure.board) == (1, "412/503")
    assert repr(failure) in found.smallest_failure.remarks
    assert "in brittle" in found.smallest_failure.error


def test_the_smallest_failure_may_lie_nearer_than_any_board_of_the_sample():
    def fails(board):
        return board[0][0] == 3

    boards, distances = slidedb.states((3, 3))
    first = next(index for index, board in enumerate(boards) if fails(board))
    found = slidedb.grade(lambda b: 0 if fails(b) else slidedb.distance(b), (3, 3), n=2)
    sampled = min(
        attempt.distance for attempt in found.attempts if not attempt and attempt.distance > 0
    )
    assert sampled > distances[first]
    assert found.smallest_failure.distance == distances[first]
    assert fails(slidedb.Board(found.smallest_failure.board))


def test_forgetting_unsolvable_boards_is_found_unless_they_are_left_out():
    def trusting(board):
        return plain.solution(board) or ""

    assert slidedb.grade(trusting, (2, 3)).smallest_failure.board == "123/540"
    assert slidedb.grade(trusting, (2, 3), unsolvable=False).right == 360


@pytest.mark.parametrize(
    "answer", [object(), True, 2.5, "sideways", {}, [[1, 2], 3], "\ud800"], ids=ascii
)
def test_an_answer_that_cannot_be_read_is_wrong(answer):
    found = slidedb.grade(lambda board: answer, boards=["123/405"])
    assert (found.right, found.wrong) == (0, 1)


def stubborn(board):
    while distance(board) == 3:
        try:
            time.sleep(100)
        except:  # noqa: E722, S110
            pass
    return distance(board)


def test_a_stubborn_solver_is_stopped_on_any_thread_and_the_total_stays():
    with concurrent.futures.ThreadPoolExecutor() as pool:
        elsewhere = pool.submit(slidedb.grade, stubborn, (2, 3), timeout=1)
        here = slidedb.grade(stubborn, (2, 3), timeout=1)
    for found in (here, elsewhere.result()):
        assert (found.timed_out, found.right, found.smallest_failure.distance) == (True, 6, 3)
        assert (found.total, found.wrong, found.untried) == (720, 714, 713)


def dies(pid):
    for _ in range(1000):
        try:
            if ") Z" in Path(f"/proc/{pid}/stat").read_text():
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


@pytest.mark.posix
def test_a_timeout_ends_the_solvers_children():
    def parent(board):
        child = subprocess.Popen(["sleep", "100"])
        Path("pid").write_text(str(child.pid))
        child.wait()

    assert slidedb.grade(parent, (2, 2), timeout=1).timed_out
    assert dies(Path("pid").read_text())


@pytest.mark.posix
def test_the_solver_dies_with_the_process_that_grades_it(python):
    done = python("""
import os, signal, slidedb, time
def solver(board):
    print(os.getpid(), flush=True)
    os.kill(os.getppid(), signal.SIGKILL)
    time.sleep(1000)
slidedb.grade(solver, (2, 2))
""")
    assert dies(int(done.stdout))


@pytest.mark.posix
def test_a_solver_that_crashes_fails_on_that_board_alone():
    def crashing(board):
        if board == [[4, 1, 2], [5, 0, 3]]:
            os.kill(os.getpid(), signal.SIGKILL)
        return distance(board)

    found = slidedb.grade(crashing, (2, 3))
    assert (found.wrong, found.smallest_failure.remarks) == (1, "it was ended by signal 9")


def test_moves_can_be_required():
    assert slidedb.grade(plain.solution, (2, 3), require="moves")
    assert slidedb.grade(distance, (2, 3), require="moves").wrong == 359


def test_ctrl_c_is_no_failure_of_the_solver():
    def stopped(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        slidedb.grade(stopped, (2, 3))


def test_goal_metric_notation_and_own_boards():
    def by_tiles(board):
        moves = plain.solution(board, plain.SNAIL, "mtm")
        return moves and moves.translate(str.maketrans("UDLR", "DURL"))

    assert slidedb.grade(by_tiles, (2, 3), goal="snail", metric="mtm", notation="tile")
    assert (
        "tile"
        in slidedb.grade(by_tiles, (2, 3), goal="snail", metric="mtm").smallest_failure.remarks
    )
    found = slidedb.grade(sys.exit, boards=["213/450", "450/123", "412/503"])
    assert [attempt.distance for attempt in found.attempts] == [5, 21, -1]


def test_4x4_is_graded_at_the_distances_asked_for():
    found = slidedb.grade(slidedb.solve, (4, 4), n=2, distance=(0, 12), unsolvable=False)
    assert (found.right, found.total) == (25, 25)
