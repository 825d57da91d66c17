"""Tables that become data and functions too long to optimise, which must mean what short ones do."""

import json
from fractions import Fraction

from harness import RamrodTest

ROWS = 30
# Out of order, with a gap at 50, and with lists and open ends among the headings.
HEADINGS = {"up to 2": [1, 2], "51+": range(51, 61), "3 or 48-49": [3, 48, 49], "41-47": range(41, 48),
            **{str(face): [face] for face in range(40, 3, -1)}}


class LongTables(RamrodTest):
    def chances(self, text, *question, **options):
        path = self.write("long.rules", f'rules "Long"\n{text}')
        outcomes = json.loads(self.ramrod("odds", path, *question, "--exact", "--json", **options).stdout)["outcomes"]
        return {outcome["result"]: Fraction(outcome["exact"]) for outcome in outcomes}

    def table(self, last=""):
        rows = "".join(f"  {heading}: result {place}\n" for place, heading in enumerate(HEADINGS))
        return f"table fate() on d60 {{\n{rows}{last}}}\n"

    def test_each_row_is_found(self):
        wanted = {place: Fraction(len(faces), 60) for place, faces in enumerate(HEADINGS.values())}
        self.assertEqual(self.chances(self.table("  50: result 99\n"), "fate"), {**wanted, 99: Fraction(1, 60)})
        self.ramrod("build", "long.rules", "--no-library", "-o", "c")
        self.assertIn("rr_find_row", (self.folder / "c" / "long.c").read_text())

    def test_a_gap_is_reported(self):
        self.write("gap.rules", f'rules "Gap"\n{self.table()}')
        self.assert_refused("no row or column fits 50", "odds", "gap.rules", "fate")

    def test_of_rows_that_overlap_the_first_wins(self):
        rows = "".join(f"  up to {row}: result {row}\n" for row in range(1, ROWS + 1))
        self.assertEqual(self.chances(f"table fate() on d{ROWS} {{\n{rows}}}\n", "fate"),
                         {row: Fraction(1, ROWS) for row in range(1, ROWS + 1)})

    def test_each_cell_of_a_chart_is_found(self):
        rows = "".join(f"  | {row} | {row} | {-row} |\n" for row in range(1, ROWS + 1))
        text = (f"chart cell(row: number, column: number) {{\n  | | up to 1 | 2+ |\n{rows}}}\n"
                f"procedure any_cell() = cell(d{ROWS}, d3)\n")
        self.assertEqual(self.chances(text, "any_cell"),
                         {cell: Fraction(1 if cell > 0 else 2, 3 * ROWS) for cell in range(-ROWS, ROWS + 1) if cell})

    def test_only_one_row_of_a_long_table_runs(self):
        rows = "".join(f"  up to {row}: {{ tally += {row % 2} + d2 }}\n" for row in range(1, 121))
        text = f"game {{ tally: 0 }}\ntable fate() on d120 {{\n{rows}}}\n"
        self.assertEqual(self.chances(text, "fate", "--of", "tally"),
                         {1: Fraction(1, 4), 2: Fraction(1, 2), 3: Fraction(1, 4)})

    def test_a_long_function_is_left_unoptimised(self):
        rows = "".join(f"  {row}: result bonus + {row % 2}\n" for row in range(1, 301))
        text = f"table fate(bonus: number) on d300 {{\n{rows}}}\n"
        for compiler in ("gcc -O2", "clang -O2"):
            self.assertEqual(self.chances(text, "fate", "bonus=4", env={"RAMROD_CC": compiler}),
                             {4: Fraction(1, 2), 5: Fraction(1, 2)})
        self.ramrod("build", "long.rules", "--no-library", "-o", "c")
        self.assertIn("RR_LONG ", (self.folder / "c" / "long.c").read_text())
