"""Reviewing a solve that was made elsewhere, and playing with alike tiles, free cells and walls.

412/503 has one shortest solution: the blank goes LURRD, and so the tiles go RDLLU.
"""

import unittest

from selenium.webdriver.common.keys import Keys
from visit import Visit


class Solves(Visit):
    def review(self, text, moves=""):
        self.open("?board=01/23")
        self.type(text)
        self.page.find("#played").send_keys(moves)
        self.page.click("#review-solve")

    def test_a_solve_is_read_in_any_notation(self):
        for text, moves in (
            ("412/503", "RLLURRD"),
            ("4 1 2\n5 0 3", "3 3 5 4 1 2 3"),
            ("[[4,1,2],[5,0,3]] right left left up right right down", ""),
            ("Scramble: 4 1 2/5 0 3\nSolution: LR2DL2U", ""),
        ):
            with self.subTest(text):
                self.review(text, moves)
                self.expect("#review-counts", "7 single-tile moves, or 5 multi-tile moves.")
                self.expect_part("#review-text", "1 wrong turn cost 2 moves, at move 1.")
                self.assertEqual(self.page.tiles(), "412503")

    def test_a_scramble_may_be_moves_from_the_goal(self):
        self.open()
        self.type("Scramble: ULLDR\nSolution: RLLURRD")
        self.page.click("#review-solve")
        self.expect_part("#review-text", "1 wrong turn cost 2 moves, at move 1.")
        self.assertEqual(self.page.tiles(), "412503")

    def test_it_is_replayed_and_its_address_holds_it(self):
        self.review("412/503", "RLLURRD")
        self.expect("#pause", "Play")
        self.page.click("#pause")
        self.expect("#finish-title", "Solved in 7 moves")
        address = self.page.driver.current_url
        self.page.driver.get("about:blank")
        self.page.driver.get(address)
        self.expect("#review-counts", "7 single-tile moves, or 5 multi-tile moves.")
        self.expect_part("#help", "Move 1 of 7: tile 3 led farther; tile 5 was better.")

    def test_an_illegal_move_is_named_and_an_unfinished_solve_is_reviewed(self):
        self.review("412/503", "LLU")
        self.expect_part("#paste-error", "Move 2 (L) is illegal")
        self.review("412/503", "LUR")
        self.expect_part("#review-counts", "They do not reach the goal.")

    def test_up_and_down_move_through_the_list_of_moves(self):
        self.open(f"?board=412/503&moves={'RL' * 30}LURRD")
        self.page.find("#review-moves button").send_keys(Keys.ARROW_DOWN)
        self.assertGreater(int(self.page.script("document.activeElement.textContent")), 2)
        self.page.press(Keys.ARROW_UP)
        self.expect_part("#help", "Move 1 of 65")

    def test_on_a_large_board_each_row_is_rated_and_the_waste_is_found(self):
        board = self.server.api("random", shape="6x6", seed=3)["board"]
        moves = self.server.api("solve", board=board, method="quick", effort=1)["moves"]
        back = moves[0].translate(str.maketrans("UDLR", "DURL"))
        self.review(board, (moves[0] + back) * 30 + moves)
        self.expect_part("#review-text", "The greatest loss was in row 1,")
        rows = self.page.script(
            "[...document.querySelectorAll('#review-rows button')].map((row) => row.lastChild.textContent.match(/\\d+/g).map(Number))"
        )
        self.assertEqual((len(rows), sum(played for played, _ in rows)), (5, len(moves) + 60))
        self.assertGreaterEqual(rows[0][0] - rows[0][1], 60)


class OtherPuzzles(Visit):
    def test_every_level_is_dealt_at_its_distance(self):
        self.open()
        for place, distance in enumerate((10, 18, 24, 12, 22, 30, 12, 22, 30), 1):
            self.page.click(f"#other-levels :nth-child({place})")
            self.expect_part("#help", f"Level {18 + place}.")
            self.expect("#fewest", str(distance))

    def test_alike_tiles_look_alike_and_any_of_them_may_take_a_place(self):
        self.open("?board=101/122&goal=111/220")
        looks = self.page.script("""[...document.querySelectorAll('.cell[aria-label^="Tile 1,"]')]
          .map((cell) => cell.textContent + getComputedStyle(cell).color)""")
        self.assertEqual((len(looks), len(set(looks))), (3, 1))
        self.page.take_help("#solve")
        self.expect_part("#finish-title", "Solved in")
        self.expect_tiles("111220")

    def test_a_wall_does_not_move_and_a_free_cell_takes_any_tile(self):
        self.open("?board=0=?/1??&goal=1=?/???")
        self.play("R")
        self.assertEqual(self.page.text("#moves"), "0")
        self.play("D")
        self.expect("#finish-title", "Solved in 1 move")

    def test_they_are_arranged_from_an_ordinary_board(self):
        self.open("?board=123/456/708")
        self.page.click("#arrange")
        for tile, button, goal in ((1, "wall", "%3D"), (2, "free", "%3F")):
            self.page.click(f"#board .cell:nth-child({tile})")
            self.page.click(f"#make-{button}")
            self.assertTrue(self.page.wait(lambda part=goal: part in self.page.driver.current_url))
        self.page.click("#done")
        self.expect("#fewest", "1")


if __name__ == "__main__":
    unittest.main()
