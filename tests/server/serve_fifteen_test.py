"""The API on pattern databases, where an answer takes a search."""

import json
import select
import subprocess
import tempfile
import unittest

from programs import SLIDEDB_BUILD
from server import Server

# A board that needs 80 moves, the most of any. Its search takes seconds.
HARDEST = "0C9D/FBAE/3725/4861"


def setUpModule():
    global folder
    scratch = tempfile.TemporaryDirectory(prefix="slidedb-test-")
    unittest.addModuleCleanup(scratch.cleanup)
    folder = scratch.name
    subprocess.run([SLIDEDB_BUILD, "4x4", "--quiet", "-o", f"{folder}/4x4.db"], check=True)


class Fifteen(unittest.TestCase):
    def serve(self, *arguments):
        server = Server(*arguments, folder=folder)
        self.addCleanup(server.stop)
        return server

    def test_a_dealt_board_has_its_distance_and_there_is_no_distribution(self):
        server = self.serve()
        position = server.api("position", board=server.api("random", shape="4x4", distance=40)["board"])
        self.assertEqual((position["distance"], position["options"][0]["distance"]), (40, 39))
        self.assertIn("patterns", server.api("stats", shape="4x4"))

    def test_a_search_past_its_time_limit_is_503(self):
        server = self.serve("--time-limit", "0.05")
        for route in ("solve", "position"):
            self.assertIn("limit", server.api(route, 503, board=HARDEST)["error"])

    def test_slow_searches_hold_up_neither_lookups_nor_ctrl_c(self):
        server = self.serve("--time-limit", "500")
        searches = [server.connect() for _ in range(17)]
        for search in searches:
            self.addCleanup(search.close)
            search.request("GET", f"/api/position?board={HARDEST}")
        sockets = [search.sock for search in searches]

        [turned_away], _, _ = select.select(sockets, [], [], 60)
        response = searches[sockets.index(turned_away)].getresponse()
        self.assertEqual(response.status, 503)
        self.assertIn("16 searches", json.load(response)["error"])
        sockets.remove(turned_away)

        self.assertEqual(server.api("solve", board="867/254/301")["distance"], 31)
        self.assertEqual(select.select(sockets, [], [], 0)[0], [], "the searches still run")
        server.stop()


if __name__ == "__main__":
    unittest.main()
