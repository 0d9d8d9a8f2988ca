"""The page keeps the user's board, forgets its failures, and explains its waits.

412/503 has one shortest solution, LURRD. 283/164/705 is the textbook board that is five moves from
the snail goal, and 159D/26AE/37BF/48C0, the transposed 15-puzzle, is 72 from the standard one.
"""

import subprocess
import tempfile
import unittest

from programs import SLIDEDB_BUILD
from server import Server
from visit import STATIC, Visit

TRANSPOSED = "159D/26AE/37BF/48C0"
HARDEST = "0C9D/FBAE/3725/4861"  # 80 moves


class OwnBoard(Visit):
    def test_a_pasted_board_is_played_to_the_snail_goal_without_a_file(self):
        self.open()
        self.paste("283/164/705")
        self.expect("#other-goal", "Play to the snail goal")
        self.assertNotIn("--", self.page.text("#unsolvable"))
        self.page.click("#other-goal")
        self.expect("#fewest", "5")
        self.assertEqual((self.page.tiles(), self.page.text("#trouble")), ("283164705", ""))

    def test_a_pasted_goal_becomes_that_of_the_arranged_board(self):
        self.open("?board=143/502")
        self.page.click("#arrange")
        self.page.slide(1, 4, 3, 2)
        self.expect_tiles("412503")
        self.type("123/456/780")
        self.page.click("#make-goal")
        self.expect_part("#paste-error", "3x3")
        self.type("0 1 2\n4 5 3")
        self.page.click("#make-goal")
        self.expect("#fewest", "2")
        self.assertEqual(self.page.driver.current_url, self.url + "?board=412/503&goal=012/453")
        self.expect("#goal-name", "your own")

    def test_arranged_tiles_become_the_goal_of_the_board_from_before(self):
        self.open()
        self.page.click("#arrange")
        self.page.slide(5)
        self.page.click("#board .blank")
        self.page.click("#make-goal")
        self.until(lambda: self.page.driver.current_url, self.url + "?board=412/503&goal=412/053")
        self.expect("#fewest", "1")

    def test_another_goal_keeps_the_board(self):
        self.open()
        self.paste("283/164/705")
        self.expect("#fewest", "none")
        for goal, fewest in (("Snail", "5"), ("Blank first", "none")):
            self.choose("#goal", goal)
            self.expect("#fewest", fewest)
            self.assertEqual(self.page.tiles(), "283164705")

    def test_an_untouched_shuffle_gives_way_to_one_that_reaches_the_new_goal(self):
        self.open("?shape=3x3&seed=1")
        self.choose("#goal", "Snail")
        self.expect("#goal-name", "snail")
        self.assertTrue(self.page.wait(lambda: self.page.text("#fewest").isdigit()))

    def test_a_board_of_another_shape_does_not_inherit_the_goal(self):
        self.open("?board=283/164/705&goal=snail")
        self.paste("[[4,1,2],[5,0,3]]")
        self.expect_tiles("412503")
        self.expect("#fewest", "5")
        self.expect("#goal-name", "standard")

    def test_undo_or_redo_takes_back_a_restart_even_after_a_reload(self):
        self.open()
        self.play("LUR")
        for button in ("#undo", "#redo"):
            self.page.click("#restart")
            self.expect_tiles("412503")
            self.page.driver.refresh()
            self.page.click(button)
            self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("102453", "3"))

    def test_bad_text_leaves_the_game_and_names_no_flag_or_parameter(self):
        self.open()
        self.play("L")
        tall = "\n".join(f"{2 * row} {2 * row + 1}" for row in range(17))
        for text, cause in (
            ("1 2 3 4 5 6 7 0", "2x4"),
            (tall, "16x16"),
            ("1 " * 20000, "20000 cells" if STATIC else "too long"),
        ):
            self.paste(text)
            self.expect_part("#paste-error", cause)
            self.assertNotRegex(self.page.text("#paste-error"), "--|parameter")
            self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("412053", "1"))


class Waits(Visit):
    def test_a_pasted_board_is_shown_and_can_be_played_before_its_distance_is_known(self):
        proxy = self.through_proxy()
        self.open("?board=867/254/301")
        proxy.hold("api/solve")
        self.paste("412/503")
        self.expect_tiles("412503")
        self.expect("#fewest", "searching")
        self.play("LU")
        self.page.take_help("#hint")
        proxy.hold()
        self.expect("#fewest", "5")
        self.expect_tiles("1", ".marked")

    def test_a_link_to_a_hard_board_is_kept_and_its_search_is_told(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        build = [SLIDEDB_BUILD, "4x4", "-q", "-o", f"{folder}/4x4.db"]
        subprocess.run(build, check=True, capture_output=True)
        self.own_server("--time-limit", "300", folder=folder)
        proxy = self.through_proxy()
        proxy.hold("api/board")
        self.go(f"?board={TRANSPOSED}")
        self.expect_part("#help", "Reading the board")
        self.play("ULDR")
        self.assertEqual(self.page.driver.current_url, f"{self.url}?board={TRANSPOSED}")
        proxy.hold("api/solve")
        self.expect_tiles("159d26ae37bf48c0")
        self.expect_part("#help", "Searching for the fewest moves")
        proxy.hold()
        any(self.page.wait(lambda: self.page.text("#fewest") != "searching") for _ in range(15))
        self.expect("#fewest", "72")

        # The distance and the hint do not wait for the boards around this one.
        proxy.hold("api/solve")
        self.page.take_help("#coach")
        self.page.take_help("#hint")
        self.assertEqual(self.page.text("#remaining"), "72")
        self.assertIn(self.page.tiles(".marked"), ("c", "f"))
        self.expect_part("#help", "Searching for the best move")

    def test_a_search_out_of_time_gives_bounds_and_what_a_database_would_need(self):
        self.own_server("--time-limit", "0.05")
        self.go(f"?board={HARDEST}")
        self.expect_part("#fewest", "–")
        lower, upper = map(int, self.page.text("#fewest").split("–"))
        self.assertTrue(lower <= 80 <= upper)
        self.assertRegex(self.page.text("#trouble"), r"(?s)out of time.*\d [MG]B of memory")
        self.expect("#build-command", "slidedb-build 4x4")
        self.page.click("#go-on")
        self.page.take_help("#hint")
        self.assertTrue(self.page.wait(lambda: self.page.tiles(".marked")))
        self.assertEqual(self.page.text("#trouble"), "")

    def test_a_slow_deal_is_told_and_can_be_cancelled(self):
        proxy = self.through_proxy()
        self.open()
        self.play("L")
        proxy.hold("api/random")
        self.page.find("#distance").send_keys("21\n")
        self.expect_part("#help", "Searching for a board at distance 21")
        self.page.click("#cancel")
        proxy.hold()
        self.play("URRD")
        self.expect("#finish-title", "Solved in 5 moves")


class Failures(Visit):
    def test_the_page_recovers_when_the_server_is_back(self):
        self.needs_server()
        first = Server()
        self.url = first.url
        try:
            self.open("?board=867/254/301")
        finally:
            first.stop()
        self.paste("412/503")
        self.expect_part("#trouble", "The server does not answer")
        self.assertEqual(self.page.tiles(), "867254301")
        second = Server(port=first.port)
        try:
            self.expect_tiles("412503")
            self.expect("#fewest", "5")
        finally:
            second.stop()
        self.play("RLLURRD")
        self.expect_part("#trouble", "The server does not answer")
        self.own_server(port=first.port)
        self.expect_part("#review-text", "1 wrong turn cost 2 moves, at move 1.")
        self.page.click("#restart")
        self.assertEqual((self.page.text("#fewest"), self.page.text("#trouble")), ("5", ""))

    def test_try_again_deals_the_board_of_the_link_once_its_database_is_built(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.own_server(folder=folder)
        link = "?shape=2x7&distance=12&seed=3"
        self.go(link)
        self.expect("#build-command", "slidedb-build 2x7")
        self.assertRegex(self.page.text("#trouble"), r"needs 1[12]\.\d GB of memory")
        self.assertEqual(self.page.driver.current_url, self.url + link)
        build = [SLIDEDB_BUILD, "2x7", "--patterns", "5-4-4", "-q", "-o", f"{folder}/2x7.db"]
        subprocess.run(build, check=True, capture_output=True)
        self.page.click("#retry")
        self.expect("#fewest", "12")
        dealt = self.server.api("random", shape="2x7", distance=12, seed=3, uniform="false")
        self.assertEqual(self.page.tiles(), dealt["board"].replace("/", "").lower())

    def test_it_plays_behind_a_reverse_proxy_under_another_name_and_path(self):
        self.own_server("--allow-host", "puzzles.test")
        self.through_proxy(host="puzzles.test")
        self.open()
        self.play("L")
        self.assertEqual(self.page.driver.current_url, self.url + "?board=412/053&goal=123/450")
        self.expect("#fewest", "5")


if __name__ == "__main__":
    unittest.main()
