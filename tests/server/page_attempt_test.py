"""An attempt's moves, help and result always agree, and nothing that the player does loses them.

412/503 has one shortest solution: LURRD, or tiles 5, 4, 1, 2, 3.
"""

import itertools
import json
import random
import unittest
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys
from visit import Visit

STEPS = {"U": -3, "D": 3, "L": -1, "R": 1}


class Model:
    """The rules of an attempt at a 2x3 board, as the manual states them."""

    def __init__(self, start):
        self.start, self.line, self.at, self.helped, self.earlier = start, "", 0, False, None

    def tiles(self, more=""):
        """None if a move leaves the board."""
        tiles = list(self.start)
        for move in self.line[: self.at] + more:
            blank = tiles.index("0")
            cell = blank + STEPS[move]
            if cell not in range(6) or (move in "LR" and cell // 3 != blank // 3):
                return None
            tiles[blank], tiles[cell] = tiles[cell], "0"
        return "".join(tiles)

    def move(self, move):
        if self.tiles(move):
            self.line, self.at, self.earlier = self.line[: self.at] + move, self.at + 1, None

    def step(self, by):
        if self.earlier:
            (self.line, self.at, helped), self.earlier = self.earlier, None
            self.helped |= helped
        else:
            self.at = min(max(self.at + by, 0), len(self.line))

    def restart(self):
        if self.at:
            self.earlier = (self.line, self.at, self.helped)
            self.line, self.at, self.helped = "", 0, False


class Attempts(Visit):
    def test_seeded_sequences_of_actions_follow_the_rules(self):
        for seed in range(3):
            chance, model = random.Random(seed), Model("450123")  # 21 moves from the goal
            self.open(f"?board=450/123&sequence={seed}")
            actions = chance.choices(
                [*"UDLR", "undo", "redo", "restart", "hint", "reload"], [4] * 5 + [2, 2, 1, 1], k=40
            )
            for done, action in enumerate(actions, 1):
                if action in STEPS:
                    self.play(action)
                    model.move(action)
                elif action == "hint":
                    self.page.take_help("#hint")
                    self.assertTrue(self.page.wait(lambda: self.page.tiles(".marked")))
                    model.helped = True
                elif action == "reload":
                    self.page.driver.refresh()
                    self.expect("#fewest", "21")
                else:
                    self.page.script(f"document.getElementById('{action}').click()")
                    model.restart() if action == "restart" else model.step(action == "redo" or -1)
                shown = self.page.script("['moves', 'help'].map((id) => window[id].textContent)")
                self.assertEqual(
                    (self.page.tiles(), shown[0], "does not count" in shown[1]),
                    (model.tiles(), str(model.at), model.helped),
                    actions[:done],
                )

    def test_undo_after_a_restart_and_a_solution_brings_back_a_helped_game(self):
        self.open()
        self.play("LURR")
        self.page.click("#restart")
        self.page.take_help("#solve")
        self.expect_part("#solution-title", "5 moves")
        self.page.click("#undo")
        self.assertEqual((self.page.tiles(), self.page.text("#written")), ("120453", ""))
        self.play("D")
        self.expect("#finish-title", "Solved in 5 moves, with help")
        self.assertNotRegex(self.page.text("#finish"), "Perfect|Best")

    def test_a_reload_during_fast_play_loses_no_move(self):
        self.open()
        self.play("RL" * 150 + "L")
        self.page.driver.refresh()
        self.expect("#moves", "301")
        self.page.click("#undo")
        self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("412503", "300"))

    def test_one_undo_too_many_does_nothing(self):
        self.open()
        self.play("LU")
        for button in ["#undo"] * 3 + ["#redo"] * 2:
            self.page.click(button)
        self.assertEqual((self.page.tiles(), self.page.text("#moves")), ("012453", "2"))

    def test_help_is_offered_with_its_price_and_can_be_declined(self):
        self.open()
        for button in ("#hint", "#coach", "#solve"):
            self.page.click(button)
            self.expect_part("#help", "will not count")
            self.assertEqual(self.page.tiles(".marked, [data-verdict]"), "")
            self.page.click("#no-help")
        self.play("LURRD")
        self.expect_part("#finish-text", "Perfect")

    def test_another_game_has_the_default_effort(self):
        self.open("?shape=6x6&seed=1")
        self.expect_part("#help", "not proved")
        for _ in range(2):
            self.page.script("document.getElementById('harder').click()")
        self.until(lambda: self.page.find("#harder").is_displayed(), False)
        self.page.click("#deal button")
        self.expect("#harder", "Search harder")

    def test_the_last_level_gives_a_star_in_multi_tile_moves(self):
        self.open("?board=412/503&metric=mtm")
        self.page.click("#levels :nth-child(18)")
        self.expect_part("#help", "Level 18")
        self.page.take_help("#solve")
        self.expect_part("#solution-title", "solution")
        self.page.wait(lambda: "Searching" not in self.page.text("#help"))
        self.page.wait(lambda: self.page.text("#moves") != "0")
        self.page.click("#restart")
        self.page.take_help("#solve")
        self.expect_part("#solution-title", "solution")
        tiles = self.page.find("#by-number").get_property("textContent").split()
        self.page.click("#levels :nth-child(18)")
        self.expect("#written", "")
        self.page.slide(*tiles)
        self.expect_part("#levels :nth-child(18)", "★")

    def test_a_solution_gives_way_to_the_shortest_when_the_search_ends(self):
        proxy = self.through_proxy()
        proxy.hold("api/solve", unless="quick")
        board = self.server.api("random", shape="4x4", distance=46, seed=1, uniform="false")[
            "board"
        ]
        self.go(f"?board={board}")
        self.expect("#fewest", "searching")
        self.page.take_help("#solve")
        self.expect_part("#solution-title", "A quick solution")
        proxy.hold()
        self.expect("#solution-title", "A shortest solution: 46 moves")


class Choosing(Visit):
    def test_a_large_board_is_dealt_at_the_distance_that_was_asked_for(self):
        self.open("?shape=10x10&distance=60&seed=1")
        self.expect("#fewest", "60")

    def test_arranged_tiles_win_over_text_that_was_left_in_the_box(self):
        self.open()
        self.type("012/345")
        self.page.click("#arrange")
        self.page.slide(5)
        self.page.click("#board .blank")
        self.page.click("#make-goal")
        self.until(lambda: self.page.driver.current_url, self.url + "?board=412/503&goal=412/053")

    def test_the_focus_stays_in_a_list_that_is_changed_by_keyboard(self):
        self.open()
        for name in ("shape", "goal"):
            before = self.page.driver.current_url
            self.page.find(f"#{name}").send_keys(Keys.ARROW_DOWN)
            self.assertTrue(self.page.wait(lambda old=before: self.page.driver.current_url != old))
            self.assertEqual(self.page.script("document.activeElement.id"), name)

    def test_slidedbs_own_json_and_csv_are_pasted(self):
        record = {"board": "283/164/705", "goal": "123/804/765", "distance": 5, "moves": "UULDR"}
        for text, tiles in (
            (json.dumps(record), "283164705"),
            ("board,distance,moves\n412/503,5,LURRD\n", "412503"),
        ):
            self.open("?board=01/23")
            self.paste(text)
            self.expect_tiles(tiles)
            self.expect("#fewest", "5")

    def test_the_text_of_a_mistyped_link_outlasts_a_reload(self):
        self.open(f"?board={quote('412/553')}")
        self.page.driver.refresh()
        self.expect_part("#paste-error", "twice")
        self.assertEqual(self.page.find("#pasted").get_property("value"), "412/553")

    def test_2x7_is_a_game_without_a_database(self):
        self.open()
        self.choose("#shape", "2x7")
        self.until(lambda: len(self.page.tiles()), 14)
        self.assertTrue(self.page.wait(lambda: self.page.text("#fewest")[0].isdigit()))
        self.assertEqual(self.page.text("#trouble"), "")

    def test_no_controls_overlap_in_a_small_window(self):
        boxes = """[...document.querySelectorAll('#play :is(button:not(.cell), label), #board, .score > *')]
          .filter((each) => each.checkVisibility({visibilityProperty: true}))
          .map((each) => [each.id || each.textContent, each.getBoundingClientRect()])"""
        self.page.emulate(640, 360)
        self.open("?board=867/254/301")
        for act in (lambda: self.page.click("#solve"), lambda: self.page.click("#take-help")):
            act()
            for (one, a), (other, b) in itertools.combinations(self.page.script(boxes), 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                self.assertLess(min(across, down), 1, (one, other))
            self.assertFalse(
                self.page.script(
                    "[...document.querySelectorAll('#play button, #play dt, #play dd')]"
                    ".some((each) => each.scrollWidth > each.clientWidth + 1)"
                )
            )


if __name__ == "__main__":
    unittest.main()
