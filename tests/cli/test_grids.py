"""Stacks, cells and hexsides, where it takes more than an example to see them."""

import math
import re

from harness import RULES, RamrodTest

CROSSING = """scenario "Crossing"
grid { hexes: 1", stacking: 2 }
board: 4 hexes x 4 hexes
turns: 8
terrain river { impassable: yes }
terrain bridge { cancels: [river] }
area River: river { between: [cell(2, 1), cell(3, 1), cell(2, 1), cell(3, 2), cell(2, 2), cell(3, 2), cell(2, 2), cell(3, 3),
  cell(2, 3), cell(3, 3), cell(2, 3), cell(3, 4), cell(2, 4), cell(3, 4)] }
area Bridge: bridge { between: [cell(2, 4), cell(3, 4)] }
area Mill { cells: [cell(4, 1)] }
cell { holes: 0 }
procedure dig(spot: cell) = spot.holes + spot.row
each turn {
  for troops in Blue.units {
    choose spot for Blue from moves(troops, 1 hex) { troops.at = spot; say "@{troops} {spot}" }
  }
}
side Blue { unit First { at: cell(1, 3) }; unit Second { at: cell(1, 3) } }
plan Cross for Blue { all: advance to Mill }
"""


def centre(column, row):
    return column * math.sqrt(3) / 2, row + (0.5 if column % 2 == 0 else 0)


def hexes_on_line(a, b, hexes):
    """Walks the line in small steps, and takes whichever centres are nearest: on a side or a corner, several."""
    found = set()
    for step in range(1, 180):
        point = [p + (q - p) * step / 180 for p, q in zip(centre(*a), centre(*b))]
        gaps = {each: math.dist(point, centre(*each)) for each in hexes}
        found |= {each for each, gap in gaps.items() if gap < min(gaps.values()) + 1e-9}
    return found - {a, b}


class Grids(RamrodTest):
    def test_cells_between_holds_every_hex_that_the_line_runs_through(self):
        hexes = [(column, row) for column in range(1, 6) for row in range(1, 5)]
        lines = []
        for a in (1, 1), (4, 2):
            for b in hexes:
                between = f"cells_between(cell{a}, cell{b})"
                wanted = hexes_on_line(a, b, hexes)
                lines += [f"expect count({between}) is {len(wanted)}", *(f"expect cell{c} is in {between}" for c in wanted)]
        self.ramrod("test", self.write("a.rules", 'rules A\ngrid { hexes: 1" }\nboard: 5 hexes x 4 hexes\nexample Lines {\n'
                                       + "\n".join(lines) + "\n}\n"))

    def test_a_plan_takes_a_stack_over_the_bridge_and_into_one_hex(self):
        said = self.ramrod("play", self.write("a.rules", CROSSING), "--players", "tactics").stdout
        for unit in "First", "Second":
            track = re.findall(rf"@{unit} cell\((\d), (\d)\)", said)
            self.assertEqual(track[track.index(("3", "4")) - 1], ("2", "4"))
            self.assertEqual(track[-1], ("4", "1"))

    def test_a_map_draws_a_stack_one_behind_another(self):
        self.ramrod("print", self.write("a.rules", CROSSING), "-o", "map.svg")
        drawn = re.findall(r'translate\(([\d.]+) ([\d.]+)\) rotate\(0\)"><title>', (self.folder / "map.svg").read_text())
        (first_x, first_y), (second_x, second_y) = drawn
        self.assertEqual(first_x, second_x)
        self.assertLess(float(first_y) + 20, float(second_y))

    def test_a_sheet_counts_symbols_where_a_face_has_two(self):
        self.assertIn("the number of sword symbols", self.ramrod("print", RULES / "banners.rules").stdout)

    def test_odds_takes_a_cell(self):
        said = self.ramrod("odds", self.write("a.rules", CROSSING), "dig", "spot=cell(2,3)").stdout
        self.assertRegex(said, r"\b3 +100.00%")

    def test_a_failed_example_speaks_of_cells_and_shows_the_warning(self):
        said = self.ramrod("test", self.write("a.rules", """rules A
grid { squares: 6", diagonals: 1½ }
example Back { expect away(cell(4, 4), cell(3, 3), 1 square) is cell(5, 5) }
"""), status=1).stdout
        self.assertRegex(said, r"but found cell\((5, 4|4, 5)\)")
        self.assertIn("straight_on(cell(4, 4), bearing(cell(3, 3), cell(4, 4)), 1 square)", said)
