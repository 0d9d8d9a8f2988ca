"""Builds on disk: their memory, their plans, and resuming them."""

import json
import random
import resource
import shutil
import signal
import time
import unittest

from programs import SLIDEDB_BUILD
from stopping import BuildTest

ON_DISK = ("3x4", "-o", "a.db", "--memory", "32M")


class Memory(BuildTest):
    def test_the_bound_holds_the_bytes_are_the_same_and_the_plan_is_near(self):
        for puzzle, threads in [
            (("3x4",), 2),
            (("2x6", "--goal", "snail"), 64),
            (("3x4", "--metric", "mtm"), 1),
            (("2x6", "--metric", "mtm"), 3),
        ]:
            arguments = (*puzzle, *ON_DISK[1:], "--threads", threads, "--json")
            plan = json.loads(self.build(*arguments, "--plan").stdout)
            self.assertEqual(list(self.home.iterdir()), [])
            done = self.run_program("/usr/bin/time", "-f", "%M", SLIDEDB_BUILD, *arguments)
            first, *_, peak = done.stderr.splitlines()
            self.assertIn("32.0 MB is allowed, so it works on disk", first)
            self.assertLessEqual(1024 * int(peak), plan["memory"])
            self.assertLessEqual(plan["memory"], 32e6)
            report = json.loads(done.stdout)
            for key in ("bytes", "bytes_read", "bytes_written"):
                self.assertAlmostEqual(plan[key] / report[key], 1, delta=0.3, msg=(puzzle, key))
            self.assert_as_plain(*puzzle)

    def test_it_goes_to_disk_by_itself_and_only_if_it_must(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (75 << 20, 75 << 20))

        done = self.build("3x4", "-o", "a.db", "--threads", 1, preexec_fn=limit)
        self.assertIn("is available, so it works on disk", done.stderr)
        self.assert_as_plain("3x4")
        report = json.loads(self.build("3x4", "--memory", "1.5GiB", "--json").stdout)
        self.assertEqual(report["bytes_written"], 0)

    def test_what_cannot_fit_or_makes_no_sense_is_refused_and_leaves_nothing(self):
        for arguments, status, words in [
            (["3x4", "--memory", "1M"], 1, "even on disk.* 1.0 MB is allowed; raise --memory"),
            (["4x4", "--memory", "32M"], 1, "these patterns.*; raise --memory"),
            *((["3x4", "--memory", size], 2, "500M") for size in ("32", "0G", "G", "1.2.3G", "2X")),
            (["3x4", "--work-dir", ""], 2, "--work-dir is empty"),
            (["3x4", "--ranks", "2"], 2, "mpirun"),
        ]:
            self.assertRegex(self.build(*arguments, "-o", "a.db", status=status).stderr, words)
        self.assertEqual(list(self.home.iterdir()), [])

    def test_the_fifteen_puzzle_is_planned_and_is_refused_where_the_disk_is_small(self):
        whole = ("4x4", "--storage", "packed", "-o", "a.db")
        plan = json.loads(self.build(*whole, "--memory", "32G", "--plan", "--json").stdout)
        self.assertAlmostEqual(plan["bytes"] / (10_461_394_944_000 / 8), 1.02, delta=0.01)
        self.assertTrue(plan["on_disk"])
        shared = self.build(*whole, "--memory", "128G", "--plan", "--ranks", 64, "--json").stdout
        self.assertFalse(json.loads(shared)["on_disk"])
        if shutil.disk_usage(self.home).free < plan["work_bytes"]:
            self.assertRegex(self.build(*whole, status=1).stderr, "needs .*B.* --storage patterns")
        self.assertEqual(list(self.home.iterdir()), [])


class Resuming(BuildTest):
    def stop_halfway(self, how=signal.SIGKILL, size=40e6):
        process = self.start(SLIDEDB_BUILD, *ON_DISK)
        self.wait_for_chunks(process, size)
        process.send_signal(how)
        return process.wait()

    def test_after_kills_at_seeded_moments(self):
        moments = random.Random(19)
        for _ in range(2):
            self.stop_halfway(size=moments.uniform(30e6, 60e6))
            for _ in range(4):
                process = self.start(SLIDEDB_BUILD, *ON_DISK)
                time.sleep(moments.uniform(0, 0.04))
                process.kill()
                process.wait()
            self.assertRegex(self.build(*ON_DISK).stderr, r"resuming after round \d\d")
            self.assert_as_plain("3x4")

    def test_after_early_kills_with_a_checkpoint_in_every_round(self):
        named = (*ON_DISK, "--work-dir", self.work.name)
        for size in (5e6, 15e6):
            process = self.start(SLIDEDB_BUILD, *named)
            self.wait_for_chunks(process, size)
            process.kill()
            process.wait()
        self.assertRegex(self.build(*named).stderr, r"resuming after round \d\d")
        self.work.rmdir()
        self.assert_as_plain("3x4")

    def test_after_ctrl_c_even_with_more_memory(self):
        self.assertEqual(self.stop_halfway(signal.SIGINT), 130)
        self.assertIn("resuming", self.build("3x4", "-o", "a.db").stderr)
        self.assert_as_plain("3x4")

    def test_after_the_disk_is_full(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))

        done = self.build(*ON_DISK, status=1, preexec_fn=limit)
        self.assertRegex(done.stderr, "cannot write .*slidedb-0.chunks.*the same command")
        self.assertIn("resuming", self.build(*ON_DISK).stderr)
        self.assert_as_plain("3x4")

    def test_damaged_chunks_are_named_and_nothing_is_written(self):
        for damage in (lambda data: data[:4096], lambda data: data[24576:] + data[:24576]):
            self.stop_halfway()
            chunks = self.work / "slidedb-0.chunks"
            chunks.write_bytes(damage(chunks.read_bytes()))
            done = self.build(*ON_DISK, status=1)
            self.assertRegex(done.stderr, "slidedb-0.chunks is damaged.*delete the work files")
            self.assertFalse((self.home / "a.db").exists())
            shutil.rmtree(self.work)

    def damage(self, name, place):
        data = bytearray((self.work / f"slidedb-0.{name}").read_bytes())
        data[place] ^= 1
        (self.work / f"slidedb-0.{name}").write_bytes(data)

    def test_a_damaged_checkpoint_gives_way_to_its_backup(self):
        self.assertEqual(self.stop_halfway(signal.SIGINT, 40e6), 130)
        self.damage("checkpoint", 5000)
        said = self.build(*ON_DISK).stderr
        self.assertRegex(
            said, r"checkpoint is unfinished or damaged.*\n.*resuming after round \d\d"
        )
        self.assert_as_plain("3x4")

    def test_chunks_without_a_checkpoint_are_left_alone(self):
        self.work.mkdir()
        (self.work / "slidedb-0.chunks").write_text("hours of work")
        self.assertIn("has no checkpoint", self.build(*ON_DISK, status=1).stderr)
        self.assertEqual([file.read_text() for file in self.work.iterdir()], ["hours of work"])

    def test_if_both_are_damaged_they_are_named_and_it_starts_afresh(self):
        self.stop_halfway()
        self.damage("checkpoint", 20)
        self.damage("backup", 5000)
        said = self.build(*ON_DISK).stderr
        self.assertRegex(said, "checkpoint is unfinished or damaged.*\n.*backup is unfinished or")
        self.assertNotIn("resuming", said)
        self.assert_as_plain("3x4")

    def test_another_builds_files_are_named_and_left_alone(self):
        process = self.start(SLIDEDB_BUILD, *ON_DISK)
        self.wait_for_chunks(process, 10e6)
        process.send_signal(signal.SIGSTOP)
        self.assertIn("another build is using", self.build(*ON_DISK, status=1).stderr)
        process.kill()
        process.wait()
        for other in (("--goal", "snail"), ("--metric", "mtm")):
            said = self.build(*ON_DISK, *other, status=1).stderr
            self.assertRegex(said, r"slidedb-0.\w+ belongs to another build \(3x4, goal 1234/")
        self.assertIn("resuming", self.build(*ON_DISK).stderr)
        self.assert_as_plain("3x4")


if __name__ == "__main__":
    unittest.main()
