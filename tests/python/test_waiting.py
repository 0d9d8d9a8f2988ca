"""Long calls let other threads run, and end on Ctrl-C."""

import os
import signal
import threading

import pytest

import slidedb

# Left alone, each search would run into its time limit, and raise another error.
HARD = {"heuristic": "misplaced", "time_limit": 100}
BOARDS = slidedb.sample((4, 4), 8, seed=1)
LARGE = slidedb.sample((32, 32), 64, seed=1)
CALLS = {
    "solve": lambda: slidedb.solve(BOARDS[0], **HARD),
    "hint": lambda: slidedb.hint(BOARDS[0], **HARD),
    "check": lambda: slidedb.check(BOARDS[0], "", **HARD),
    "distances": lambda: slidedb.distances(BOARDS, **HARD),
    "optimal_moves": lambda: slidedb.optimal_moves(BOARDS, **HARD),
    "quick": lambda: slidedb.solutions(LARGE, method="quick", effort=9),
    "sample": lambda: slidedb.sample((4, 4), 10**6, distance=70),
    "stats": lambda: slidedb.stats((4, 4), sample=10**6),
    "audit": lambda: slidedb.audit(lambda board: 0, (4, 4), sample=10**6),
    "build": lambda: slidedb.build((4, 4), "4x4.db"),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.posix
def test_ctrl_c_from_another_thread_ends_a_long_call_and_leaves_nothing(name, home):
    # The timer is Python code, so it can only fire if the call has released the interpreter.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt) as raised:
        timer.start()
        CALLS[name]()
    timer.join()
    signal.signal(signal.SIGINT, before)
    assert raised.value.__context__ is None
    assert list(home.iterdir()) == []
    assert slidedb.distance("412/503") == 5


def test_python_exits_cleanly_while_a_daemon_thread_is_asking(python):
    done = python("""
import slidedb, threading, time
def ask(*board, **options):
    while True:
        slidedb.distance(*board, **options)
threading.Thread(target=ask, args=["867/254/301"], daemon=True).start()
threading.Thread(target=ask, args=["FEDCBA9876543120"], kwargs={"method": "idastar"}, daemon=True).start()
time.sleep(0.1)
""")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.posix
def test_worker_processes_take_functions_files_and_errors(python):
    done = python("""
import multiprocessing, slidedb
database = slidedb.Database(slidedb.build((2, 3), "2x3.db"))
slidedb.distances(["412/503"] * 2000)
for way in ("fork", "spawn"):
    with multiprocessing.get_context(way).Pool(1) as pool:
        print(pool.apply(slidedb.distances, [["412/503"] * 2000]).sum())
        print(pool.apply(database.solve, ["412/503"]).moves)
        try:
            pool.apply(slidedb.distances, [["412/503", "412/505"]])
        except slidedb.InputError as error:
            print(error.index)
""")
    assert done.stdout.split() == ["10000", "LURRD", "1"] * 2, done.stderr


# Each is new to the process, so the thread is making tables, statics or connections at the forks.
BUSY = {
    "default solver": "slidedb.distances(slidedb.sample((2, 5), 20, seed=1)).max()",
    "statics": "slidedb.solve('FEDCBA9876543120', method='quick', effort=1).length",
    "shared tables": "slidedb.estimate('FEDCBA9876543120', 'walking-distance')",
    "database": "held.distances(slidedb.sample((2, 4), 500, seed=1)).max()",
    "sqlite": "slidedb.Database('rows.db').verify().ok * 7",
}


@pytest.mark.parametrize("name", BUSY)
@pytest.mark.posix
def test_a_child_forked_beside_a_busy_thread_gets_the_same_answer(python, name):
    done = python(f"""
import os, signal, threading, time, slidedb
held = slidedb.Database(slidedb.build((2, 4), "rows.db", storage="rows"))
def ask():
    return int({BUSY[name]})
def work():
    while len(children) < 8:
        ask()
children = []
thread = threading.Thread(target=work)
thread.start()
for _ in range(8):
    time.sleep(0.001)
    children.append(os.fork())
    if children[-1] == 0:
        signal.alarm(10)
        os._exit(ask())
thread.join()
print(ask(), *(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children))
""")
    answer, *others = done.stdout.split()
    assert others == [answer] * 8, done.stderr


@pytest.mark.posix
def test_a_child_keeps_a_file_that_no_other_thread_was_using(python):
    done = python("""
import os, slidedb
held = slidedb.Database(slidedb.build((2, 3), "own.db"))
os.remove("own.db")
if os.fork() == 0:
    print(held.distance("412/503"))
else:
    os.wait()
""")
    assert done.stdout == "5\n", done.stderr
