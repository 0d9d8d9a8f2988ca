"""Many boards through -f: order, encodings and pipes."""

import itertools
import json
import os
import select
import unittest

from programs import PipeTest

ALL_2X3 = ["".join(cells) for cells in itertools.permutations("012345")]


class Batch(PipeTest):
    def next_line(self, process):
        if os.name == "posix":  # Windows cannot wait on a pipe for a limited time
            self.assertTrue(select.select([process.stdout], [], [], 30)[0], "no answer came")
        return process.stdout.readline().decode().strip()

    def test_order_is_kept_on_any_number_of_threads(self):
        boards = ALL_2X3 * 13  # more than are gathered at once
        boards[5000:5000] = ["1234/5607", "1234/0567", "412553"]  # two searches and a fault
        outputs = [
            self.records("solve", "-f", "-", "--threads", threads, stdin="\n".join(boards), status=2)
            for threads in (1, 4)
        ]
        self.assertEqual(outputs[0], outputs[1])
        self.assertEqual(outputs[0].pop(5002)["line"], 5003)
        del boards[5002]
        self.assertEqual([answer["board"].replace("/", "") for answer in outputs[0]], [board.replace("/", "") for board in boards])
        self.assertEqual(sum(answer["solvable"] for answer in outputs[0][:720]), 360)

    def test_a_bad_board_keeps_its_place_in_every_format(self):
        for form, header in (("text", 0), ("json", 0), ("csv", 1)):
            done = self.slidedb("distance", "-f", "-", "--format", form, stdin="412/503\n\nwhat\n123/405\n", status=2)
            lines = done.stdout.splitlines()[header:]
            self.assertEqual(len(lines), 3)
            self.assertRegex(lines[1], r"line\D+3|,3,")
            self.assertIn("line 3: 'what' is not a board", done.stderr)

    def test_a_search_that_runs_out_of_time_spares_the_rest(self):
        boards = "0C9D/FBAE/3725/4861\n412/503\n"
        late, next_one = self.records("solve", "-f", "-", "--time-limit", "0.05", stdin=boards, status=1)
        self.assertEqual((late["line"], next_one["distance"]), (1, 5))

    def test_our_own_output_reads_back_in(self):
        boards = "012534\n123/540\n867254301\n"
        expected = self.records("solve", "-f", "-", stdin=boards)
        for form in ("text", "json", "csv"):
            output = self.slidedb("solve", "-f", "-", "--format", form, stdin=boards).stdout
            self.assertEqual(self.records("solve", "-f", "-", stdin=output), expected)
        for form, notation in itertools.product(("json", "csv"), ("blank", "tile", "number")):
            options = ("-f", "-", "--notation", notation)
            output = self.slidedb("solve", *options, "--format", form, stdin=boards).stdout
            self.slidedb("check", *options, stdin=output)

    def test_encodings_and_line_ends_change_nothing(self):
        text = "Boards 🧩\n\n４，１，２\n5,0,3\n123/405\n" + "123/405\n" * 9000
        encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        for encoding, line_end in zip(encodings, ("\r\n", "\r\n", "\r", "\n")):
            (self.home / "boards.txt").write_bytes((text + "12345").replace("\n", line_end).encode(encoding))
            named = ("--encoding", "UTF-16" + encoding[-2:]) if encoding.endswith("e") else ()
            done = self.slidedb("distance", "-f", "boards.txt", *named, status=2)
            self.assertEqual(done.stdout, "5\n" + "1\n" * 9001 + "error on line 9006\n", encoding)

    def test_a_waiting_program_gets_each_answer(self):
        process = self.start("distance", "-f", "-", "--format", "json")
        for board, distance in (
            ("412/503", 5), ("1 2 3/4 0 5", 1), ("412/553", None), ("867/254/301", 31), ("nonsense", None),
            ("[[1,2,3],[5,4,0]]", -1), ('{"board":"123/045"}', 2), ("1234/5678/9ABC/0DEF", 3),
        ):
            process.stdin.write(f"{board}\r\n".encode())
            self.assertEqual(json.loads(self.next_line(process)).get("distance"), distance, board)

    def test_with_its_shape_a_flat_list_or_a_grid_is_answered_at_once(self):
        process = self.start("distance", "-f", "-", "--shape", "2x3")
        for board in ("412503", "4 1 2 5 0 3", "[4, 1, 2, 5, 0, 3]", "4 1 2\n5 0 3"):
            process.stdin.write(f"{board}\n".encode())
            self.assertEqual(self.next_line(process), "5")

    def test_a_reader_that_leaves_ends_the_batch_quietly(self):
        (self.home / "boards.txt").write_text("867254301\n" * 50_000)
        process = self.start("solve", "-f", "boards.txt")
        self.assertIn("31 moves", self.next_line(process))
        process.stdout.close()
        self.assertEqual((process.wait(60), process.stderr.read()), (0, b""))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            process = self.start("solve", "412/503", stdout=full)
        self.assertEqual(process.wait(60), 1)
        self.assertIn(b"cannot write", process.stderr.read())


if __name__ == "__main__":
    unittest.main()
