"""A long call tells how far it is, and keeps what it had finished when it is stopped."""

import pytest

import slidedb

HARDEST = "0C9D/FBAE/3725/4861"  # 80 moves, and minutes of search

pytestmark = pytest.mark.filterwarnings("ignore:no database was found")


class Enough(Exception):
    pass


def stop_when(condition):
    def watch(progress):
        if condition(progress):
            raise Enough(progress)

    return watch


@pytest.mark.parametrize(
    "call",
    [
        lambda **told: slidedb.build((3, 4), "3x4.db", threads=1, **told),
        lambda **told: slidedb.sample((4, 4), 10**5, distance=50, **told),
        lambda **told: slidedb.audit("manhattan", (4, 4), sample=10**5, seed=1, **told),
        lambda **told: slidedb.solve(HARDEST, **told),
    ],
    ids=["build", "sample", "audit", "solve"],
)
def test_a_long_call_tells_a_function_which_can_stop_it(call):
    with pytest.raises(Enough) as stopped:
        call(progress=stop_when(lambda progress: True))
    assert stopped.value.args[0].stage


def test_a_time_limit_leaves_the_finished_boards_on_the_error():
    with pytest.raises(slidedb.LimitError) as failed:
        slidedb.distances(["412/503", "123/405", HARDEST], time_limit=0.2)
    error = failed.value
    assert (error.partial.tolist(), error.finished.tolist()) == ([5, 1], [True, True, False])


def test_ctrl_c_leaves_a_smaller_dataset_on_the_exception():
    def press_ctrl_c(progress):
        if progress.done > 600 and progress.unit == "boards":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        slidedb.dataset((4, 4), per_distance=100, distance=(1, 60), seed=1, progress=press_ctrl_c)
    part = stopped.value.partial
    assert 100 < len(part) < 6000
    assert (slidedb.distances(part.boards) == part.distances).all()


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (None, False)])
def test_the_bar_stays_out_of_a_pipe_unless_it_is_asked_for(python, progress, shown):
    done = python(
        f"import slidedb; slidedb.bounds(['{HARDEST}'], time_limit=1.5, progress={progress})"
    )
    assert (done.returncode, "searching" in done.stderr) == (0, shown)
