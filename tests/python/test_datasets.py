"""Datasets, whole tables, children and bounds, against a plain search."""

import collections

import numpy as np
import plain
import pytest

import slidedb

TRUTH = plain.truth()


def frozen(boards):
    return [plain.frozen(board) for board in boards.tolist()]


def leads_nearer(board, letter):
    return TRUTH.get(plain.moved(board, letter)) == TRUTH[board] - 1


def test_a_dataset_has_so_many_at_each_distance_or_all_and_true_labels():
    data = slidedb.dataset((2, 3), per_distance=10, seed=1, actions="RDLU")
    boards = frozen(data.boards)
    counts = collections.Counter(TRUTH.values())
    assert len(set(boards)) == len(boards)
    assert np.bincount(data.distances).tolist() == [0, *(min(counts[d], 10) for d in range(1, 22))]
    assert data.distances.tolist() == [TRUTH[board] for board in boards]
    assert data.optimal_moves.tolist() == [[leads_nearer(b, m) for m in "RDLU"] for b in boards]


def test_every_board_of_a_distance_is_as_likely():
    drawn = collections.Counter(
        board
        for seed in range(300)
        for board in frozen(slidedb.dataset((2, 3), per_distance=4, distance=9, seed=seed).boards)
    )
    assert set(drawn) == {board for board, distance in TRUTH.items() if distance == 9}
    expected = 1200 / len(drawn)
    assert sum((count - expected) ** 2 / expected for count in drawn.values()) < 3 * len(drawn)


def test_a_seed_gives_the_commands_boards_on_any_number_of_threads(cli):
    words = ["sample", "--shape=4x4", "--each", "--up-to", "-n30", "--distance=1..16", "--seed=5"]
    printed = [record["board"] for record in cli(*words)]
    for threads in (1, 3):
        data = slidedb.dataset((4, 4), per_distance=30, distance=(1, 16), seed=5, threads=threads)
        assert slidedb.texts(data.boards) == printed


def test_a_board_and_its_mirror_image_are_on_one_side_of_a_split():
    train, test = slidedb.dataset((3, 3), per_distance=10**6, distance=(1, 16), seed=1).split(0.2)
    mirrored = np.array([0, 1, 4, 7, 2, 5, 8, 3, 6])[test.boards.transpose(0, 2, 1)]
    assert set(frozen(mirrored)) == set(frozen(test.boards))
    assert not set(frozen(train.boards)) & set(frozen(test.boards))
    assert len(test) / (len(train) + len(test)) == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("options", [{"shape": (2, 3), "metric": "mtm"}, {"goal": "111/220"}])
def test_it_is_saved_without_pickle_and_goes_into_pandas(options):
    data = slidedb.dataset(per_distance=3, seed=2**63 + 1, **options)
    data.save("data.npz")
    with np.load("data.npz", allow_pickle=False) as file:
        assert (file["seed"], file["version"]) == (2**63 + 1, slidedb.__version__)
    frame = slidedb.Dataset.load("data.npz").to_frame()
    assert frame.equals(data.to_frame())
    again = slidedb.distances(frame.board, goal=data.goal, metric=data.metric)
    assert again.tolist() == frame.distance.tolist()


@pytest.mark.parametrize("metric", ["stm", "mtm"])
def test_value_iteration_over_ranks_and_children_arrives_at_the_table(metric):
    boards = slidedb.unrank(np.arange(360), (2, 3))
    assert set(frozen(boards)) == set(TRUTH)
    after = slidedb.children(boards, metric=metric).boards.reshape(-1, 2, 3)
    neighbours = slidedb.rank(after).reshape(360, -1)
    values = np.full(360, 99)
    values[slidedb.rank([plain.GOAL])] = 0
    for _ in range(21):
        values = np.minimum(values, values[neighbours].min(axis=1) + 1)
    assert values.tolist() == [plain.truth(metric=metric)[board] for board in frozen(boards)]
    assert slidedb.table((2, 3), metric=metric).tolist() == values.tolist()


def test_what_has_no_rank_is_refused():
    for call in (lambda: slidedb.rank(["213/450"]), lambda: slidedb.unrank([360], (2, 3))):
        with pytest.raises(slidedb.InputError):
            call()


def test_children_come_in_the_order_of_the_actions():
    after, legal = slidedb.children(list(TRUTH), actions="DURL")
    for board, children, allowed in zip(TRUTH, after, legal, strict=True):
        expected = [plain.moved(board, letter) for letter in "DURL"]
        assert allowed.tolist() == [child is not None for child in expected]
        assert frozen(children) == [child or board for child in expected]


def test_each_patterns_part_is_at_least_the_manhattan_distance_of_its_tiles():
    boards = slidedb.sample((4, 4), 50, seed=1)
    values, tiles = slidedb.estimates(boards, parts=True, mirror=False)
    assert sorted(tile for pattern in tiles for tile in pattern) == list(range(1, 16))
    assert (values.sum(axis=1) == slidedb.estimates(boards, "patterns", mirror=False)).all()
    for board, parts in zip(frozen(boards), values, strict=True):
        for pattern, part in zip(tiles, parts, strict=True):
            away = [np.subtract(plain.place(board, t), divmod(t - 1, 4)) for t in pattern]
            assert part >= np.abs(away).sum()


def test_bounds_hold_the_distance_when_time_runs_out():
    lower, upper = slidedb.bounds(["412/503", "0C9D/FBAE/3725/4861"], time_limit=0.05)  # 80 moves
    assert (lower[0], upper[0]) == (5, 5)
    assert 50 < lower[1] <= 80 <= upper[1] < 200


def test_the_boards_near_the_goal_of_4x4_are_listed():
    published = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]  # OEIS A089473
    assert np.bincount(slidedb.states((4, 4), distance=(0, 12)).distances).tolist() == published


def test_heuristics_are_compared_on_the_same_boards():
    audits = slidedb.audit({"mine": plain.manhattan, "theirs": "manhattan"}, (2, 3), sample=50)
    assert [each.heuristic for each in audits] == ["mine", "theirs"]
    assert audits[0].by_distance == audits[1].by_distance
    assert all(name in form for name in ("mine", "theirs") for form in (audits.text, audits.svg))


def test_a_policys_share_of_optimal_moves_is_counted_at_each_distance():
    report = slidedb.audit(policy=lambda board: 1, shape=(2, 3), actions="LRUD")
    unsolved = [board for board in TRUTH if TRUTH[board] > 0]
    right = collections.Counter(TRUTH[board] for board in unsolved if leads_nearer(board, "R"))
    assert {row.distance: row.optimal for row in report.by_distance if row.optimal} == right
    assert report.illegal == sum(plain.moved(board, "R") is None for board in unsolved)


def test_a_multi_tile_policy_must_score_every_run():
    options = {"shape": (2, 3), "metric": "mtm", "batch": True}

    def best(boards):
        return slidedb.optimal_moves(boards, metric="mtm")

    assert slidedb.audit(policy=best, **options).optimal_move_share == 1
    with pytest.raises(slidedb.InputError, match="each of the 8 moves"):
        slidedb.audit(policy=lambda boards: best(boards)[:, :, 0], **options)
