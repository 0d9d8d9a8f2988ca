"""Released files keep opening, and docs/format.md is enough to read them."""

import collections
import hashlib
import sqlite3
import unittest
from pathlib import Path

from manual_reader import Reader
from programs import ProgramTest

# A failure here means that a fixture was changed. Restore it; a new format gets new fixtures.
RELEASED = {
    "v1-rows": "a71b48179676ceb2736b0b91f2f2ed77ead9d7866ab8f7dc3480910904cca190",
    "v1-packed": "b16579e2836200f7ec426916a326f00a4b0358281d47965d7a4928af20899281",
    "v1-patterns": "f3658bf7c118a8d05e168aae12ce49015474972f2ec78445ece7878430ebf096",
}


def plain_distances(reader, counted):
    """A 0-1 BFS from the goal, in which only moves of the `counted` tiles cost anything."""
    masked = "".join(tile if tile in counted + "0" else "." for tile in reader.goal)
    distances, queue = {}, collections.deque([(masked, reader.goal, 0)])
    while queue:
        key, board, distance = queue.popleft()
        if key in distances:
            continue
        distances[key] = board, distance
        for _, moved in reader.moves(board):
            key = "".join(tile if tile in counted + "0" else "." for tile in moved)
            if moved[board.index("0")] in counted:
                queue.append((key, moved, distance + 1))
            else:
                queue.appendleft((key, moved, distance))
    return list(distances.values())


class Format(ProgramTest):
    def connect(self, name):
        database = sqlite3.connect(self.home / name)
        self.addCleanup(database.close)
        return database

    def restore(self, name):
        text = (Path(__file__).parent / f"{name}.sql").read_bytes()
        self.assertEqual(hashlib.sha256(text).hexdigest(), RELEASED[name])
        database = self.connect(name)
        database.executescript(text.decode())
        return Reader(database)

    def test_released_files_open_whole(self):
        for name, board, distance in [
            ("v1-rows", "324/150", 14),  # LeetCode 773
            ("v1-packed", "283/164/705", 5),  # Nilsson's example, to the goal snail
            ("v1-patterns", "0721/4365", 36),  # the greatest distance of 2x4
        ]:
            self.restore(name)
            self.assertTrue(self.records("verify", name)[0]["full"])
            self.assertEqual(self.records("solve", "--db", name, board)[0]["distance"], distance)

    def test_the_manual_gives_the_checksums(self):
        for name in RELEASED:
            reader = self.restore(name)
            rows, header = reader.sql.execute("SELECT rows_checksum, checksum FROM puzzle").fetchone()
            self.assertEqual(reader.header_checksum(), header)
            if name == "v1-rows":
                self.assertEqual(reader.rows_checksum(), rows)

    def test_the_manual_is_enough_to_solve_with_a_packed_file(self):
        for shape, goal in [("2x2", "snail"), ("2x3", "standard"), ("2x4", "snail"), ("3x4", "snail")]:
            self.build(shape, "--goal", goal, "--storage", "packed", "-o", shape)
            reader = Reader(self.connect(shape))
            boards = self.slidedb("sample", "--db", shape, "-n", 12, "--seed", 1).stdout
            answers = self.records("solve", "--db", shape, "-f", "-", stdin=boards)
            self.assertEqual(len(answers), 12)
            for answer in answers:
                self.assertEqual(reader.solve(answer["board"].replace("/", "")), answer["moves"])
        self.assertEqual(Reader(self.connect("2x3")).rank("412503"), 233)

    def test_the_manual_is_enough_to_read_a_patterns_file(self):
        reader = self.restore("v1-patterns")
        for index, tiles in enumerate(reader.patterns):
            for board, distance in plain_distances(reader, tiles)[::53]:
                self.assertEqual(list(reader.pattern_bits(board))[index], distance >> 1 & 1, board)


if __name__ == "__main__":
    unittest.main()
