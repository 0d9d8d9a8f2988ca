"""The page, as a person uses it. 412/503 has one shortest solution: tiles 5, 4, 1, 2, 3."""

import unittest
from urllib.parse import quote

from browser import Browser
from selenium.webdriver.common.keys import Keys
from server import Server
from visit import page_url

MARKUP = '<img id="injected" src="icon.svg">'


def setUpModule():
    global server, page, url
    server = Server()
    unittest.addModuleCleanup(server.stop)
    url = page_url(server)
    page = Browser()
    unittest.addModuleCleanup(page.driver.quit)


class PageTest(unittest.TestCase):
    def setUp(self):
        page.emulate()

    def tearDown(self):
        self.assertEqual(page.faults(), [])

    def open(self, query="?board=412/503"):
        page.driver.get(url + query)
        self.assertTrue(page.wait(lambda: page.text("#fewest") != "…"))

    def expect(self, selector, text):
        page.wait(lambda: page.text(selector) == text)
        self.assertEqual(page.text(selector), text)

    def expect_part(self, selector, part):
        page.wait(lambda: part in page.text(selector))
        self.assertIn(part, page.text(selector))

    def expect_tiles(self, tiles, selector=".cell"):
        page.wait(lambda: page.tiles(selector) == tiles)
        self.assertEqual(page.tiles(selector), tiles)

    def paste(self, text):
        page.find("#pasted").clear()
        page.find("#pasted").send_keys(text)
        page.click("#load")


class Playing(PageTest):
    def test_it_opens_on_a_shuffled_solvable_3x3_board_with_the_coach_off(self):
        self.open("")
        distance = server.api("solve", board=page.tiles(), shape="3x3")["distance"]
        self.assertGreater(distance, 0)
        self.expect("#fewest", str(distance))
        self.assertEqual(page.tiles("[data-verdict]"), "")

    def test_illegal_moves_change_nothing_and_cost_nothing(self):
        self.open()
        page.slide(4, 2)
        page.click("#board .blank")
        page.press(Keys.ARROW_UP)  # no tile is below the blank
        self.assertEqual((page.tiles(), page.text("#moves")), ("412503", "0"))

    def test_the_finish_compares_the_moves_and_shows_where_they_were_lost(self):
        self.open()
        page.slide(5, 5, 5, 4, 1, 2, 3)
        self.expect("#finish-title", "Solved in 7 moves")
        self.expect("#finish-text", "The fewest possible is 5, so you took 2 more.")
        self.expect_part("#review-text", "move 2.")
        self.assertEqual(page.script("document.querySelectorAll('#review-chart .lost').length"), 1)

    def test_a_game_can_be_played_by_keyboard_alone_and_is_announced(self):
        self.open()
        page.press(Keys.TAB * 4)
        self.assertEqual(page.driver.switch_to.active_element.accessible_name,
                         "Tile 5, row 2, column 1, slides right")
        page.press(Keys.ENTER, Keys.ARROW_DOWN, Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ARROW_UP)
        self.expect_part("#finish-text", "Perfect")
        said = page.wait(lambda: "Solved" in page.find("[role=status]").get_property("textContent"))
        self.assertTrue(said)

    def test_undo_redo_and_restart(self):
        self.open()
        page.slide(5, 4)
        for button, tiles, moves in (("undo", "412053", "1"), ("redo", "012453", "2"),
                                     ("redo", "012453", "2"), ("restart", "412503", "0")):
            page.click(f"#{button}")
            self.assertEqual((page.tiles(), page.text("#moves")), (tiles, moves))

    def test_the_coach_marks_each_legal_move_and_hints_lead_home(self):
        self.open()
        page.take_help("#coach")
        self.expect_tiles("5", "[data-verdict=nearer]")
        self.expect_tiles("13", "[data-verdict=farther]")
        for tile in "54123":
            page.take_help("#hint")
            self.expect_tiles(tile, ".marked")
            page.click("#board .marked")
        self.expect("#finish-title", "Solved in 5 moves, with help")

    def test_the_solution_can_be_paused_stepped_and_played(self):
        self.open("?board=012/534")  # 15 moves: long enough to pause on a slow machine
        page.take_help("#solve")
        self.expect("#pause", "Pause")
        page.click("#pause")
        self.expect("#pause", "Play")
        for moves in range(int(page.text("#moves")) + 1, 15):
            page.click("#step")
            self.assertEqual(page.text("#moves"), str(moves))
        page.click("#step-back")
        self.expect("#moves", "13")
        page.click("#pause")
        self.expect_part("#finish-title", "Solved in 15 moves")

    def test_tiles_slide_unless_motion_is_to_be_reduced(self):
        slide = ("(document.querySelectorAll('.cell')[3].click(),"
                 " document.getElementById('board').getAnimations({subtree: true}).length > 0)")
        for motion, animated in (("reduce", False), ("no-preference", True)):
            page.emulate(motion=motion)
            self.open()
            self.assertEqual(page.script(slide), animated)


class Exploring(PageTest):
    def test_a_new_game_has_the_distance_chosen_in_the_form_or_on_the_chart(self):
        self.open()
        page.find("#distance").send_keys("22", Keys.ENTER)
        self.expect_part("#deal-error", "0 to 21")
        page.find("#distance").send_keys(Keys.BACKSPACE * 2, "13", Keys.ENTER)
        self.expect("#fewest", "13")
        self.expect("#distribution [aria-current]", "13")
        page.click("#distribution .bar:last-child")
        self.expect_tiles("450123")

    def test_reload_back_and_sharing_keep_the_board_and_goal(self):
        self.open("?board=125/304&goal=blank-first")
        page.slide(4)
        self.assertEqual(page.driver.current_url, url + "?board=125/340&goal=012/345")
        page.driver.refresh()
        self.expect_tiles("125340")
        self.expect("#moves", "1")
        self.paste("867/254/301")
        self.expect_tiles("867254301")
        page.driver.back()
        self.expect_tiles("125340")
        self.open("?goal=012/345&board=125/340")
        self.expect("#fewest", "3")

    def test_an_unsolvable_board_is_explained_and_its_swap_cures_it(self):
        self.open()
        self.paste("1 2 3\n4 5 6\n8 7 _")
        self.expect_part("#unsolvable", "cannot reach the goal")
        self.expect_part("#fix", "Swap")
        page.click("#fix")
        self.assertTrue(page.wait(lambda: page.text("#fewest").isdigit()))
        self.expect("#unsolvable", "")

    def test_an_unsolvable_board_can_be_played_to_a_goal_that_it_reaches(self):
        self.open("?board=412/503&goal=213/450")
        self.expect("#other-goal", "Play to the standard goal")
        page.click("#other-goal")
        self.expect("#fewest", "5")

    def test_markup_stays_text_whether_pasted_or_linked(self):
        for bring in (lambda: (self.open(), self.paste(MARKUP)),
                      lambda: self.open(f"?board={quote(MARKUP)}")):
            bring()
            self.expect_part("#paste-error", "<img")
            self.assertIsNone(page.script("document.getElementById('injected')"))

    def test_tiles_are_arranged_by_swapping(self):
        self.open()
        page.click("#arrange")
        page.slide(4, 3)
        self.expect_tiles("312504")
        self.expect("#fewest", "none")
        page.press(Keys.ESCAPE)
        page.driver.back()
        self.expect_tiles("412503")

    def test_it_fits_a_phone_and_follows_the_colour_scheme(self):
        brightness = {}
        for scheme in ("light", "dark"):
            page.emulate(width=320, height=640, scheme=scheme)
            self.open("?shape=2x8")  # the widest
            page.take_help("#coach")
            self.assertLessEqual(page.script("document.documentElement.scrollWidth"), 320)
            colour = page.script("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
            brightness[scheme] = sum(map(int, colour)) / 3
        self.assertGreater(brightness["light"], 200)
        self.assertLess(brightness["dark"], 50)


if __name__ == "__main__":
    unittest.main()
