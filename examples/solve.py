#!/usr/bin/env python3
"""Prints a shortest solution from a rows file, with nothing but sqlite3: solve.py 3x3.db 867254301"""

import sqlite3
import sys
from pathlib import Path

if len(sys.argv) != 3:
    sys.exit("usage: solve.py DATABASE BOARD")
database = sqlite3.connect(Path(sys.argv[1]).resolve().as_uri() + "?mode=ro", uri=True)
board = sys.argv[2].replace("/", "")

(goal,) = database.execute("SELECT goal FROM puzzle").fetchone()
if sorted(board) != sorted(goal):
    sys.exit(f"a board has each of the characters {goal} once")

moves = ""
while board != goal:
    query = "SELECT next_move, next_board FROM steps WHERE board = ? AND distance > 0"
    step = database.execute(query, (board,)).fetchone()
    if step is None:
        moves = "unsolvable"
        break
    moves, board = moves + step[0], step[1]
print(moves)
