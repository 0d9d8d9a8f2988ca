"""Each front end as one function: ask(command, subject, options) gives a result or a Refusal.

The subject is a board, or for `sample` a shape. A result is what all front ends can say: for
`solve` the distance and the moves, for `hint` each move with its distance, for `sample` a board.
"""

import ctypes
import json
import re
import subprocess
import tarfile
from typing import NamedTuple
from urllib.parse import urlencode

from programs import BUILD, SLIDEDB


class Refusal(NamedTuple):
    kind: str
    message: str


def result_of(command, record):
    if command == "solve":
        return record["distance"], record["moves"]
    if command == "hint":
        return [(each["move"], each["distance"]) for each in record["options"]]
    return tiles_of(record["board"])


def tiles_of(board):
    if " " in board:
        return [int(tile) for tile in re.findall(r"\d+", board)]
    return [{"?": -1, "=": -2}.get(cell) or int(cell, 16) for cell in board.replace("/", "")]


def as_text(options):
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in options.items()
    }


def command_line(env):
    def ask(command, subject, options):
        words = [f"--shape={subject}" if command == "sample" else subject]
        for name, value in options.items():
            flag = name.replace("_", "-")
            switch = f"--{flag}" if value else f"--no-{flag}"
            words.append(switch if isinstance(value, bool) else f"--{flag}={value}")
        done = subprocess.run(
            [SLIDEDB, command, "--format=json", *words],
            env=env,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            kind = "bad_input" if done.returncode == 2 else "limit"
            return Refusal(kind, done.stderr.splitlines()[-1].removeprefix("slidedb: "))
        return result_of(command, json.loads(done.stdout))

    return ask


def http(server):
    def ask(command, subject, options):
        route = {"solve": "solve", "hint": "position", "sample": "random"}[command]
        query = {"shape" if command == "sample" else "board": subject, **as_text(options)}
        response = server.request(f"/api/{route}?{urlencode(query)}")
        record = json.loads(response.body)
        if response.status != 200:
            return Refusal({400: "bad_input", 503: "limit"}[response.status], record["error"])
        return result_of(command, record)

    return ask


def sql(env):
    def ask(_command, board, options):
        arguments = ", ".join(
            f"'{text}'"
            for text in (board, options.get("goal", "standard"), options.get("metric", "stm"))
        )
        query = f"SELECT slidedb_distance({arguments}) AS distance, slidedb_solution({arguments}) AS moves"
        done = subprocess.run(
            ["sqlite3", "-json", ":memory:", f".load {BUILD / 'lib/slidedb'}", query],
            env=env,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            return Refusal("bad_input", done.stderr)
        return result_of("solve", json.loads(done.stdout)[0])

    return ask


def c_struct(integers, **others):
    fields = [(name, ctypes.c_int32) for name in integers.split()] + list(others.items())
    return ctypes.POINTER(type("Struct", (ctypes.Structure,), {"_fields_": fields}))


INTEGERS = ctypes.POINTER(ctypes.c_int32)
C_SOLUTION = c_struct("distance lower length count", tiles=INTEGERS, moves=ctypes.c_char_p)
C_MOVE = c_struct("distance lower upper best tile count", move=ctypes.c_char_p)
C_HINTS = c_struct("distance lower upper count", options=ctypes.POINTER(C_MOVE))
C_BOARDS = c_struct("count rows columns", tiles=INTEGERS)


def c_library():
    library = ctypes.CDLL(str(BUILD / "lib/libslidedb_c.so"))
    library.slidedb_error.restype = ctypes.c_char_p
    solver = ctypes.c_void_p()
    assert library.slidedb_open(None, None, ctypes.byref(solver)) == 0

    def call(name, pointer_type, *arguments):
        result = pointer_type()
        status = getattr(library, f"slidedb_{name}")(solver, *arguments, ctypes.byref(result))
        if status != 0:
            kind = {1: "bad_input", 5: "limit"}[status]
            raise ValueError(Refusal(kind, library.slidedb_error().decode()))
        return result.contents

    def proved(distance):
        return None if distance == -2 else distance

    def answer(command, subject, options):
        seed = ctypes.c_uint64(options.pop("seed", 0))
        text = "&".join(f"{name}={value}" for name, value in as_text(options).items()).encode()
        if command == "sample":
            drawn = call("sample", C_BOARDS, *map(int, subject.split("x")), 1, seed, text)
            return drawn.tiles[: drawn.rows * drawn.columns]
        board = call("parse", C_BOARDS, subject.encode(), text)
        arguments = (board.tiles, board.rows, board.columns, text)
        if command == "solve":
            found = call("solve", C_SOLUTION, *arguments)
            return proved(found.distance), None if found.distance == -1 else found.moves.decode()
        hints = call("hint", C_HINTS, *arguments)
        moves = [each.contents for each in hints.options[: hints.count]]
        return [(each.move.decode(), proved(each.distance)) for each in moves]

    def ask(command, subject, options):
        try:
            return answer(command, subject, dict(options))
        except ValueError as failure:
            return failure.args[0]

    return ask


def python():
    import slidedb

    def ask(command, subject, options):
        try:
            result = getattr(slidedb, command)(subject, **options)
        except (slidedb.InputError, TypeError) as error:
            return Refusal("bad_input", str(error))
        except slidedb.LimitError as error:
            return Refusal("limit", str(error))
        return result.ravel().tolist() if command == "sample" else result_of(command, result)

    return ask


NODE = """
import { createInterface } from "node:readline";
import { load } from "./package/node/index.js";
const solver = await load();
for await (const line of createInterface({ input: process.stdin })) {
  const [command, subject, options] = JSON.parse(line);
  try {
    console.log(JSON.stringify([solver[command](subject, options)].flat()[0]));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message, kind: error.kind }));
  }
}
"""


def javascript(folder, enter_context):
    (packed,) = BUILD.glob("slidedb-*.tgz")
    with tarfile.open(packed) as archive:
        archive.extractall(folder)
    (folder / "ask.mjs").write_text(NODE)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    node = enter_context(subprocess.Popen(["node", folder / "ask.mjs"], **pipes))

    def ask(command, subject, options):
        print(json.dumps([command, subject, options]), file=node.stdin)
        record = json.loads(node.stdout.readline())
        if "error" in record:
            return Refusal(record["kind"], record["error"])
        return result_of(command, record)

    return ask
