import inspect
import os
import pickle
import sqlite3

import plain
import pytest

import slidedb


@pytest.mark.parametrize("storage", ["rows", "packed"])
@pytest.mark.parametrize("metric", ["stm", "mtm"])
def test_a_database_answers_for_its_own_shape_goal_and_metric(storage, metric):
    truth = plain.truth(plain.SNAIL, metric)
    built = slidedb.build((2, 3), "own.db", goal="snail", storage=storage, metric=metric)
    assert built.bytes == os.path.getsize(built)
    with slidedb.Database(built) as database:
        assert (database.info.storage, database.info.metric) == (storage, metric)
        assert database.distances(plain.ALL).tolist() == [truth.get(b, -1) for b in plain.ALL]
        assert database.stats().max_distance == built.max_distance == max(truth.values())
        assert database.sample(n=3).shape == (3, 2, 3)
        assert database.verify() == {"ok": True, "entries": 360, "checked": 360, "full": True}
        assert database.grade(lambda board: truth.get(plain.frozen(board))).right == 720
    assert slidedb.distance(plain.SNAIL, db="own.db") == 0


def test_a_table_larger_than_the_memory_allowed_is_built_on_disk():
    with pytest.warns(UserWarning, match="works on disk.* in work"):
        assert slidedb.build((3, 4), "own.db", memory=32e6, work_dir="work").max_distance == 53
    with pytest.raises(slidedb.LimitError, match="raise memory="):
        slidedb.build((3, 4), "other.db", memory="1M")


@pytest.mark.posix
def test_closing_releases_the_file_and_says_so_afterwards():
    def open_files():
        return [os.path.realpath(entry.path) for entry in os.scandir("/proc/self/fd")]

    with slidedb.Database(slidedb.build((2, 3), "own.db")) as database:
        assert database.distance("412/503", method="lookup") == 5
        os.unlink("own.db")
        assert any(path.startswith(str(database.path.resolve())) for path in open_files())
    assert not any(path.startswith(str(database.path.resolve())) for path in open_files())
    assert "closed" in repr(database)
    with pytest.raises(ValueError, match="closed"):
        database.distance("412/503")


def test_a_database_pickles_as_its_path_wherever_the_process_then_is(monkeypatch):
    pickled = pickle.dumps(slidedb.Database(slidedb.build((2, 3), "own.db", goal="snail")))
    monkeypatch.chdir("/")
    assert pickle.loads(pickled).distance(plain.SNAIL) == 0


def test_a_method_shows_its_parameters():
    database = slidedb.Database(slidedb.build((2, 3), "own.db"))
    assert inspect.signature(database.solve) == inspect.signature(slidedb.solve)


def test_a_build_without_a_path_is_found_at_once():
    with pytest.raises(LookupError, match=r'slidedb.build\(\(2, 4\), goal="snail"\)'):
        slidedb.distance("1234/0765", goal="snail", method="lookup")
    slidedb.build((2, 4), goal="snail")
    assert slidedb.distance("1234/0765", goal="snail", method="lookup") == 0


def test_a_build_takes_patterns_and_unsolvable_rows():
    slidedb.build((2, 3), "all.db", include_unsolvable=True)
    rows = sqlite3.connect("all.db")
    assert rows.execute("SELECT count(*) FROM states").fetchone() == (720,)
    rows.close()
    built = slidedb.build((3, 3), "split.db", patterns=["4-4", "1,3,5,7/2,4,6,8"])
    assert slidedb.solve("867/254/301", db=built).distance == 31
    assert len(slidedb.stats(db=built).patterns) == 4


def test_a_file_is_replaced_only_by_force(home):
    slidedb.build((2, 3), "own.db")
    before = (home / "own.db").read_bytes()
    with pytest.raises(FileExistsError, match="force=True"):
        slidedb.build((2, 2), "own.db")
    assert (home / "own.db").read_bytes() == before
    assert slidedb.build((2, 2), "own.db", force=True).states == 12


def test_missing_foreign_and_unfit_files_are_different_errors(home):
    with pytest.raises(FileNotFoundError, match="absent.db"):
        slidedb.Database("absent.db")
    (home / "notes.db").write_text("no database" * 100)
    with pytest.raises(slidedb.BadFileError, match="notes.db"):
        slidedb.Database("notes.db")
    with pytest.raises(LookupError, match="is for 2x3 boards"):
        slidedb.solve("867/254/301", db=slidedb.build((2, 3), "own.db"))


def test_verify_finds_a_changed_row():
    with sqlite3.connect(slidedb.build((2, 3), "own.db")) as rows:
        rows.execute("UPDATE states SET distance = 7 WHERE board = '412503'")
    rows.close()
    with pytest.raises(slidedb.BadFileError, match="damaged"):
        slidedb.Database("own.db").verify()


def test_a_file_that_is_passed_over_gives_a_warning(home):
    (home / "slidedb").mkdir()
    (home / "slidedb/2x3.db").write_text("no database" * 100)
    with pytest.warns(UserWarning, match="passing over") as warned:
        assert slidedb.stats((2, 3)).states == 360
    assert warned[0].filename == __file__


@pytest.mark.posix
def test_a_name_that_is_no_utf8_serves():
    name = os.fsdecode(b"caf\xe9.db")
    with pytest.raises(FileNotFoundError):
        slidedb.Database(name)
    assert slidedb.Database(slidedb.build((2, 3), name)).distance("412/503") == 5
