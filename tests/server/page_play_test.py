"""Playing on the page: by key, finger and mouse, on any screen, in both metrics and at any size.

412/503 has one shortest solution: LURRD, or tiles 5, 4, 1, 2, 3.
"""

import unittest

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from visit import Visit

SCREENS = ((360, 640), (640, 360), (1366, 620), (1100, 800))

# The size of the smallest text that is shown, that of ::after included.
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('body *')]
  .filter((each) => each.checkVisibility()).flatMap((each) => [
    [...each.childNodes].some((node) => node.data?.trim()) && getComputedStyle(each),
    getComputedStyle(each, '::after').content !== 'none' && getComputedStyle(each, '::after'),
  ]).filter(Boolean).map((style) => parseFloat(style.fontSize)))"""


def tile(number):
    return f'#board [aria-label^="Tile {number},"]'


class Controls(Visit):
    def test_after_any_deal_an_arrow_moves_a_tile(self):
        for deal, address in (
            (lambda: self.page.find("#distance").send_keys("9", Keys.ENTER), "goal=123/450"),
            (lambda: self.page.click(".bar:nth-child(8)"), "goal=123/450"),
        ):
            self.open()
            self.page.wait(lambda: self.page.script("document.querySelector('.bar')"))
            deal()
            self.assertTrue(self.page.wait(lambda: self.page.tiles() != "412503"))
            self.page.press(Keys.ARROW_UP, Keys.ARROW_DOWN)
            self.assertIn(self.page.text("#moves"), ("1", "2"))
            self.assertIn(address, self.page.driver.current_url)

    def test_following_the_coach_is_help_and_sets_no_record(self):
        self.open()
        self.page.take_help("#coach")
        for number in "54123":
            self.expect_tiles(number, "[data-verdict=nearer]")
            self.page.slide(number)
        self.expect("#finish-title", "Solved in 5 moves, with help")
        self.assertNotRegex(self.page.text("#finish"), "Perfect|Best")

    def test_at_the_end_of_a_solution_its_buttons_are_where_they_were(self):
        for screen in SCREENS[:2]:
            self.page.emulate(*screen)
            self.open("?board=012/534")  # 15 moves: long enough to pause on a slow machine
            self.page.take_help("#solve")
            self.page.click("#pause")
            step, back = self.middle("#step"), self.middle("#step-back")
            for _ in range(15):
                self.page.script(f"document.elementFromPoint{step}.click()")
            self.expect_part("#finish-title", "Solved in 15 moves")
            self.assertLessEqual(self.box("#finish")["bottom"], screen[1])
            for spot in (step, back):
                self.page.script(f"document.elementFromPoint{spot}.click()")
            self.assertEqual(self.page.text("#moves"), "14")

    def test_a_far_tile_slides_its_row_and_is_undone_as_one(self):
        self.open("?board=123/456/780")
        self.page.slide(7)
        self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("123456078", "2"))
        self.page.click("#undo")
        self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("123456780", "0"))

    def test_a_swipe_moves_once_and_does_not_scroll(self):
        self.page.emulate(360, 640)
        self.open("?board=867/254/301")
        for number, (across, down), tiles in (
            (6, (0, 1), "807264351"),  # towards the blank: its column comes along
            (1, (-1, 0), "870264351"),  # anywhere else: one tile goes that way
            (3, (0, -1), "874260351"),
            (2, (-1, 0), "874260351"),  # none can, and it is no tap either
        ):
            x, y = self.middle(tile(number))
            self.touch((x, y), *((x + across * far, y + down * far) for far in (20, 40)))
            self.expect_tiles(tiles)
        self.touch(self.middle(tile(2)))
        self.expect_tiles("874026351")
        self.assertEqual((self.page.text("#moves"), self.page.script("scrollY")), ("6", 0))

    def test_arrows_scroll_when_the_board_is_out_of_sight(self):
        self.page.emulate(360, 640)
        self.open()
        self.page.script("scrollTo(0, 500)")
        self.page.press(Keys.ARROW_DOWN)
        self.assertTrue(self.page.wait(lambda: self.page.script("scrollY") > 500))
        self.assertEqual(self.page.text("#moves"), "0")

    def test_the_solution_is_copied_in_each_notation(self):
        self.open()
        self.page.take_help("#solve")
        for notation, text in (("blank", "LURRD"), ("tile", "RDLLU"), ("number", "5 4 1 2 3")):
            self.page.click(f"#copy-{notation}")
            self.expect(f"#copy-{notation}", "Copied")
            self.page.find("#pasted").clear()
            self.page.find("#pasted").send_keys(Keys.CONTROL, "v")
            self.assertEqual(self.page.find("#pasted").get_property("value"), text)

    def test_the_paste_box_shows_a_whole_grid(self):
        self.page.emulate(360, 640)
        self.open()
        self.type("\n".join(" ".join(f"{6 * r + c:2}" for c in range(6)) for r in range(10)))
        box = self.page.find("#pasted")
        for side in ("Width", "Height"):
            self.assertEqual(box.get_property(f"scroll{side}"), box.get_property(f"client{side}"))


class Screens(Visit):
    def test_nothing_jumps_and_the_board_and_the_finish_fit(self):
        for screen in SCREENS:
            with self.subTest(screen=screen):
                self.page.emulate(*screen)
                self.open("?board=1234/5678/9A0B/DEFC")
                places = [self.box(each) for each in ("#board", "#undo", "#coach")]
                for _ in ("is offered", "is given"):
                    self.page.script("document.getElementById('coach').click()")
                self.expect_tiles("b", "[data-verdict=nearer]")
                self.assertGreaterEqual(self.page.script(SMALLEST_TEXT), 11)
                self.play("RD")
                self.expect_part("#finish-title", "Solved")
                self.assertEqual([self.box(each) for each in ("#board", "#undo", "#coach")], places)
                for each in (".score", "#board", "#finish"):
                    box = self.box(each)
                    self.assertTrue(box["top"] >= 0 and box["bottom"] <= screen[1], each)
                    self.assertTrue(box["left"] >= 0 and box["right"] <= screen[0], each)


class Metrics(Visit):
    def test_the_switch_keeps_the_game_and_counts_it_the_other_way(self):
        self.open("?board=867/254/301")  # 31 single-tile moves, or 20 multi-tile ones
        self.page.slide(6)
        self.assertEqual((self.page.text("#moves"), self.page.text("#fewest")), ("2", "31"))
        self.page.click("#metric")
        self.expect("#fewest", "20")
        self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("807264351", "1"))
        self.assertIn("metric=mtm", self.page.driver.current_url)
        self.page.wait(lambda: self.page.script("document.querySelectorAll('.bar').length") == 25)
        self.page.click(".bar:last-child")
        self.expect_tiles("147208365")  # the one board at 24

    def test_the_coach_the_review_and_the_solution_count_pushes(self):
        self.open("?board=123/456/078&metric=mtm")
        self.page.take_help("#coach")
        for tiles, verdict in (("8", "nearer"), ("7", "same"), ("14", "farther")):
            self.expect_tiles(tiles, f"[data-verdict={verdict}]")
        self.page.slide(7, 7, 8)
        self.expect_part("#review-text", "2 wrong turns cost 2 moves, at moves 1, 2.")
        self.page.click("#restart")
        self.page.take_help("#solve")
        self.expect("#by-tile", "L2")
        self.expect("#finish-title", "Solved in 1 move, with help")


class LargeBoards(Visit):
    def test_a_10x10_board_fits_a_phone_and_its_quick_solution_is_marked_and_solves(self):
        self.page.emulate(360, 640)
        self.open("?shape=10x10&seed=1")
        self.expect_part("#help", "not proved")
        lower, upper = map(int, self.page.text("#fewest").split("–"))
        self.assertLess(lower, upper)
        self.page.take_help("#coach")
        self.assertTrue(self.page.wait(lambda: self.page.tiles("[data-verdict=try]")))
        self.assertEqual(self.page.tiles("[data-verdict=nearer], [data-verdict=farther]"), "")
        self.assertGreaterEqual(self.page.script(SMALLEST_TEXT), 11)
        self.assertLessEqual(self.page.script("document.documentElement.scrollWidth"), 360)

        tiles = self.page.script(
            "[...document.querySelectorAll('.cell')].map((c) => +c.textContent)"
        )
        self.page.take_help("#solve")
        self.expect("#solution-title", f"A quick solution: {upper:,} moves, not proved shortest")
        moves = self.page.find("#by-blank").get_property("textContent")
        blank = tiles.index(0)
        for move in moves:
            cell = blank + {"U": -10, "D": 10, "L": -1, "R": 1}[move]
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
        self.assertEqual((len(moves), tiles), (upper, [*range(1, 100), 0]))

    def test_a_large_board_near_its_goal_is_proved_and_its_address_opens_it(self):
        self.open("?shape=5x6&distance=7&seed=1")
        self.expect("#fewest", "7")
        tiles = self.page.tiles()
        self.open("?" + self.page.driver.current_url.partition("?")[2] + "&shared")
        self.assertEqual((self.page.tiles(), self.page.text("#fewest")), (tiles, "7"))
        self.page.click("#show-goal")
        self.expect_tiles("".join(f"{number % 30:x}" for number in range(1, 31)))


class Progress(Visit):
    def solution(self):
        return self.server.api("solve", board=self.page.tiles(), shape="3x3")["moves"]

    def test_levels_start_easy_and_best_results_are_kept(self):
        self.open("")
        self.expect("#fewest", "4")
        moves = self.solution()
        there_and_back = moves[0] + moves[0].translate(str.maketrans("UDLR", "DURL"))
        for played, best in ((there_and_back + moves, 6), (moves, 4), (there_and_back + moves, 4)):
            self.page.click("#restart")
            self.play(played)
            self.expect("#finish-best", f"Best: {best}")
        self.page.click("#next-level")
        self.expect("#fewest", "6")
        second = self.page.tiles()
        self.open("")
        self.assertEqual(self.page.tiles(), second)
        self.expect("#levels .solved small", "★4")

    def test_any_move_of_a_long_game_can_be_opened_and_played_on_from(self):
        self.page.emulate(360, 640)
        self.open()
        self.play("RL" * 98 + "LURRD")
        self.expect_part("#review-text", "98 wrong turns cost 196 moves.")
        self.assertGreaterEqual(self.page.script(SMALLEST_TEXT), 11)
        self.page.click("#review-moves :nth-child(195)")
        self.expect("#help", "Move 195 of 201: tile 3 led farther; tile 5 was better.")
        self.assertEqual((self.page.tiles(), self.page.tiles(".marked")), ("412503", "3"))
        self.assertGreaterEqual(self.box("#board")["top"], 0)
        self.page.click("#wrong-turn")
        self.expect_part("#help", "Move 1 of 201")
        self.page.click("#done")
        self.expect("#finish-title", "Solved in 201 moves")

        chart = self.page.find("#review-chart")
        ActionChains(self.page.driver, duration=0).click(chart).perform()
        self.assertRegex(self.page.text("#help"), "Move 10[012] of 201")
        self.page.click("#review-moves :nth-child(3)")
        self.play("LURRD")
        self.expect("#finish-title", "Solved in 7 moves, with help")
        self.page.driver.back()
        self.expect("#finish-title", "Solved in 201 moves")


if __name__ == "__main__":
    unittest.main()
