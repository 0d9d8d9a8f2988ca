"""Calling a function in another process, since nothing less can be stopped for certain.

On Linux the process is forked, so any function will do. Elsewhere that is impossible or unsafe, and
a new Python is sent the function by cloudpickle.
"""

import contextlib
import ctypes
import os
import pickle
import queue
import random
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, NoReturn

Function = Callable[[Any], object]


class EndedError(Exception):
    """The process ended before it answered. The text says how."""


def _flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # absent, or closed
            stream.flush()


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes], at_end: Callable[[], object]) -> queue.SimpleQueue[Any]:
    """A thread passes on what comes, since Windows cannot wait on a pipe for a limited time."""
    received: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def pass_on() -> None:
        with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                received.put(pickle.load(pipe))
        at_end()

    threading.Thread(target=pass_on, daemon=True).start()
    return received


def _serve(function: Function, next_question: Callable[[], object], answers: IO[bytes]) -> NoReturn:
    try:
        answer: object = "ready"
        while True:
            _flush_output()
            _send(answer, answers)
            answer = function(next_question())
    except KeyboardInterrupt:
        _send(None, answers)
    finally:
        os._exit(1)


def _take_children_along() -> None:
    """Windows has no process groups, but ends a job's processes when its last handle closes."""
    if sys.platform == "win32":
        kernel, limits = ctypes.windll.kernel32, (ctypes.c_uint32 * 36)()
        limits[4] = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        extended_limits, this_process = 9, ctypes.c_void_p(-1)
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, this_process)


def serve_standard_streams() -> NoReturn:
    """The new Python's work. What the function prints goes to standard error."""
    _take_children_along()
    answers = open(os.dup(1), "wb")  # noqa: SIM115 - until the process ends
    os.dup2(2, 1)
    sys.path[:], seeded, pickled = pickle.load(sys.stdin.buffer)
    function = pickle.loads(pickled)
    random.setstate(seeded)
    # When the parent dies the pipe closes, and the thread that reads it ends this process.
    _serve(function, _receive(sys.stdin.buffer, lambda: os._exit(1)).get, answers)


class _Spawned:
    def __init__(self, function: Function) -> None:
        import cloudpickle  # type: ignore[import-untyped]

        try:
            start = sys.path, random.getstate(), cloudpickle.dumps(function)
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(
                f"the solver cannot be sent to another process ({error}); pass timeout=None"
            ) from None
        code = f"import {__name__} as child; child.serve_standard_streams()"
        self._process = subprocess.Popen(
            [sys.executable, "-c", code],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self.questions, self.answers = self._process.stdin, self._process.stdout
        _send(start, self.questions)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def kill(self) -> int:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        return self._process.wait()


if sys.platform == "linux":
    import fcntl

    class _Process:
        def __init__(self, function: Function) -> None:
            (asked, asking), (told, telling) = os.pipe(), os.pipe()
            lifeline, self._lifeline = os.pipe()
            seeded = random.getstate()  # which a fork would draw anew
            _flush_output()
            self._pid = os.fork()
            ours, theirs = (asking, told, self._lifeline), (asked, telling, lifeline)
            for end in theirs if self._pid else ours:
                os.close(end)
            if self._pid == 0:
                random.setstate(seeded)
                os.setsid()
                # If the parent dies, the pipe loses its last writer, and the kernel kills this group.
                fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
                fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
                questions = os.fdopen(asked, "rb")
                _serve(function, lambda: pickle.load(questions), os.fdopen(telling, "wb"))
            self.questions: IO[bytes] = os.fdopen(asking, "wb")
            self.answers: IO[bytes] = os.fdopen(told, "rb")

        def has_ended(self) -> bool:
            with contextlib.suppress(ChildProcessError):  # a program that ignores SIGCHLD gets none
                return bool(os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))
            return True

        def kill(self) -> int:
            for process_or_group in (self._pid, -self._pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process_or_group, signal.SIGKILL)
            os.close(self._lifeline)
            with contextlib.suppress(ChildProcessError):
                return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            return 1

else:
    _Process = _Spawned


class Child:
    """One process serves all calls, so the function keeps its caches, unless it crashes."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._process: _Process | None = None

    def ask(self, question: object, timeout: float) -> Any:
        """The function's answer. Raises TimeoutError or EndedError."""
        if self._process is None:
            self._process = _Process(self._function)
            self._answers = _receive(self._process.answers, lambda: None)
            self._wait(self._process, float("inf"))  # starting is not the function's time
        with contextlib.suppress(OSError):  # it has ended, as the wait will show
            _send(question, self._process.questions)
        return self._wait(self._process, timeout)

    def _wait(self, process: _Process, timeout: float) -> Any:
        deadline, ended = time.perf_counter() + timeout, False
        while time.perf_counter() < deadline:
            with contextlib.suppress(queue.Empty):
                if (answer := self._answers.get(timeout=min(timeout, 0.02))) is None:
                    raise KeyboardInterrupt
                return answer
            if ended:
                status = self.close()
                raise EndedError(
                    f"exited with status {status}"
                    if status >= 0
                    else f"was ended by signal {-status}"
                )
            ended = process.has_ended()  # its last word may still be on the way
        raise TimeoutError

    def close(self) -> int:
        """Kills the process, and gives its exit status."""
        process, self._process = self._process, None
        if process is None:
            return 0
        status = process.kill()
        with contextlib.suppress(OSError):
            process.questions.close()
        return status
