"""The zip and the wheel follow the habits of Windows. scripts/check-windows runs this under Wine."""

import codecs
import ctypes
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

from programs import BUILD, SLIDEDB, SLIDEDB_BUILD, ProgramTest

import slidedb

# Presses Ctrl-C in its own console, once the command has made a file in the working folder.
PRESS_CTRL_C = """
import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
child = subprocess.Popen(sys.argv[1:])
signal.signal(signal.SIGINT, lambda *_: None)
while not os.listdir():
    time.sleep(0.01)
os.kill(0, signal.CTRL_C_EVENT)
sys.exit(child.wait())
"""
# Prints what the command leaves on the screen of its console.
READ_CONSOLE = """
import ctypes, msvcrt, os, subprocess, sys
console = os.open("CONOUT$", os.O_RDWR)
subprocess.run(sys.argv[1:], stdout=console, stderr=console)
screen, done = ctypes.c_void_p(msvcrt.get_osfhandle(console)), ctypes.c_ulong()
text = ctypes.create_unicode_buffer(400)
ctypes.windll.kernel32.ReadConsoleOutputCharacterW(screen, text, 399, 0, ctypes.byref(done))
print(text.value)
"""


class Files(ProgramTest):
    def test_databases_have_the_bytes_that_they_have_on_linux(self):
        for request in ("2x4", "2x6 --goal snail", "3x5 --patterns 5-5-4"):
            self.build(*request.split(), "--force", "-o", "made.db")
            theirs = BUILD.parent / "linux" / f"{request[:3]}.db"
            self.assertTrue((self.home / "made.db").read_bytes() == theirs.read_bytes(), request)

    def test_the_data_folder_is_under_localappdata(self):
        env = {"LOCALAPPDATA": str(self.home / "Zoë's 数据")}
        self.slidedb("build", "2x4", env=env)
        self.assertTrue((self.home / "Zoë's 数据/slidedb/2x4.db").exists())
        self.slidedb("distance", "1234/5607", "--method", "lookup", env=env)

    def test_the_search_path_is_split_at_semicolons(self):
        folders = [self.home / "один", self.home / "two words"]
        for folder, shape in zip(folders, ("2x2", "2x4"), strict=True):
            folder.mkdir()
            self.build(shape, "-o", folder / "a.db")
        listed = self.records("list", env={"SLIDEDB_PATH": ";".join(map(str, folders))})
        self.assertEqual([Path(each["path"]).parent for each in listed[:2]], folders)

    def test_a_file_is_replaced_while_a_reader_has_it_open(self):
        path = self.home / "a.db"
        self.build("2x5", "--storage", "packed", "-o", path)
        with slidedb.Database(path) as reader:
            self.build("2x2", "--force", "-o", path)
            self.assertEqual(reader.distance("05321/94876"), 55)
        self.assertEqual(self.records("verify", path)[0]["shape"], "2x2")

    def test_a_build_on_disk_gives_the_same_file(self):
        self.build("3x4", "-o", "memory.db")
        self.build("3x4", "-o", "disk.db", "--memory", "32M")
        self.assertTrue(len({path.read_bytes() for path in self.home.iterdir()}) == 1)


class Console(ProgramTest):
    def in_console(self, script, *command, **options):
        flags = subprocess.CREATE_NO_WINDOW  # a console of its own, which is not shown
        return self.run_program(
            sys.executable, "-c", script, *command, creationflags=flags, **options
        )

    def test_what_powershell_writes_into_a_pipe_or_a_file_is_read(self):
        text = "412/503\r\n867/254/301\r\n"
        for data in (text.encode(), codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
            self.assertEqual(self.slidedb("distance", stdin=data).stdout, "5\n31\n")

    def test_another_encoding_can_be_named(self):
        data = "name,board,moves\r\nZoë,412/503,LURRD\r\n".encode("cp1252")
        (record,) = self.records("check", "--encoding", "windows-1252", stdin=data)
        self.assertEqual(record["name"], "Zoë")

    def test_arguments_keep_their_letters_and_question_marks(self):
        (self.home / "1ab").mkdir()
        (self.home / "1ab/cde").touch()
        self.assertEqual(self.slidedb("distance", "412/503", "--goal", "1??/???").stdout, "3\n")
        self.assertEqual(
            self.slidedb("apply", "山 0/川 山", "D", "--goal", "山 山/川 0").stdout, "山山/川0\n"
        )

    def test_a_console_shows_any_letter(self):
        shown = self.in_console(READ_CONSOLE, SLIDEDB, "solve", "-f", "Ωж.txt").stdout
        self.assertIn("Ωж.txt", shown)

    def test_only_a_console_gets_colour(self):
        check = (SLIDEDB, "check", "412/503", "LURRD")
        self.assertIn("412/503: right", self.run_program(*check).stdout)
        # Wine's console keeps the codes, where that of Windows obeys them.
        self.assertIn("\x1b[32mright", self.in_console(READ_CONSOLE, *check).stdout)

    def test_ctrl_c_ends_a_build_and_leaves_no_file(self):
        self.in_console(PRESS_CTRL_C, SLIDEDB_BUILD, "5x5", "-o", "a.db", status=130)
        self.assertEqual(os.listdir(self.home), [])


class Programs(ProgramTest):
    def test_the_server_says_that_it_is_not_here(self):
        self.assertIn("Windows", self.slidedb("serve", status=None).stderr)

    def test_a_solver_is_graded_and_one_that_hangs_is_stopped(self):
        (self.home / "two boards.txt").write_text("412/503\n123/450\n")
        grade = ("grade", "-f", "two boards.txt", "--format", "json")
        done = self.slidedb(*grade, "--", SLIDEDB, "distance")
        self.assertEqual(json.loads(done.stdout)["right"], 2)
        hanging = (sys.executable, "-c", 'import time; time.sleep(float("600"))')
        done = self.slidedb(*grade, "--timeout", "2", "--", *hanging, status=3)
        self.assertTrue(json.loads(done.stdout)["timed_out"])

    def test_a_python_function_is_graded_in_a_process_of_its_own(self):
        self.assertEqual(slidedb.grade(lambda board: slidedb.distance(board), (2, 2)).right, 24)

    def test_a_timeout_ends_the_children_of_a_python_function(self):
        path = self.home / "held.txt"
        hold = [
            sys.executable,
            "-c",
            f"import time; held = open({str(path)!r}, 'w'); time.sleep(60)",
        ]
        self.assertTrue(
            slidedb.grade(lambda board: subprocess.call(hold), (2, 2), timeout=4).timed_out
        )
        time.sleep(1)
        path.unlink()  # which Windows refuses while the child has it open

    def test_the_sql_extension_answers(self):
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)
        database.enable_load_extension(True)
        database.load_extension(str(BUILD / "lib/slidedb"))
        self.assertEqual(
            database.execute("SELECT slidedb_solution('412/503')").fetchone(), ("LURRD",)
        )

    def test_the_c_library_reads_a_file(self):
        library = ctypes.CDLL(str(BUILD / "bin/slidedb_c.dll"))
        path = shutil.copy(BUILD / "share/slidedb/3x3.db", self.home / "数.db")
        solver, distance = ctypes.c_void_p(), ctypes.c_int32()
        self.assertEqual(library.slidedb_open(str(path).encode(), None, ctypes.byref(solver)), 0)
        tiles = (ctypes.c_int32 * 9)(8, 6, 7, 2, 5, 4, 3, 0, 1)
        library.slidedb_distance(solver, tiles, 3, 3, None, ctypes.byref(distance))
        library.slidedb_close(solver)
        self.assertEqual(distance.value, 31)
