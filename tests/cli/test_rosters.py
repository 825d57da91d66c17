"""Orders of battle read from CSV files, and written to them."""

import csv
import io
import re
import shutil

from harness import DATA, EXAMPLES, RamrodTest

ROSTERS = DATA / "rosters"
BRIGADES = (ROSTERS / "brigades.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(BRIGADES)))
SCENARIO = 'scenario S using "army"\nside Blue { units from "oob.csv" }\nside Red { units from "oob.csv" }\n'
BRIGADES_EXAMPLE = '''example E {
  expect count(Blue.units) is 3 and count(Red.units) is 1 and count("1st Brigade".units) is 2
  expect "9th".figures is 18 and "9th".pace is 45mm and "9th".grade is Veteran and "9th".losses is ½
  expect "9th" has "Buck and Ball" and "9th".at is (10.5", 2") and Jäger.at is (14", 2.25") and Jäger.pace is 6"
  expect "King's Own, Left Wing" is "Light Horse" and "King's Own, Left Wing" has Steady
  expect Guards.figures is 1200 and not Guards.mounted and Guards.side is Red
}'''
EVERY_KIND_EXAMPLE = '''example E {
  let first = "<script>"
  expect first.weapon is "6"" Howitzer" and 4 is first.save and 3 is not first.save and first.bonus is -2
  expect first.leader is "=1+1" and count(first.trained) is 2 and first.facing is east and first.base.depth is 2cm
  expect first.notes is 7 and first has "Tired, Hungry" and first has no Steady and first.group is Left
  expect count(Army.roster) is 2 and "=1+1".mounted and 6 is not "=1+1".save
  expect "A & B's ""Own"" 2".leader is first and "A & B's ""Own"" 1" has "Buck and Ball"
  dice 3, 4
  expect first.melee is 8
}'''


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def each_cell(change):
    return [[change(cell) for cell in row] for row in ROWS]


class Rosters(RamrodTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROSTERS / "army.rules", self.folder)
        self.write("s.rules", SCENARIO)

    def flat(self, contents):
        self.write("oob.csv", contents)
        return self.ramrod("check", "--flat", "s.rules").stdout.lower()

    def test_values_survive_reading_writing_and_reading_again(self):
        for name, example in ("brigades.csv", BRIGADES_EXAMPLE), ("every-kind.csv", EVERY_KIND_EXAMPLE):
            with self.subTest(name):
                shutil.copy(ROSTERS / name, self.folder / "oob.csv")
                self.write("s.rules", SCENARIO + example)
                self.ramrod("test", "s.rules")
                self.ramrod("print", "s.rules", "-o", "written.csv")
                (self.folder / "written.csv").replace(self.folder / "oob.csv")
                self.ramrod("test", "s.rules")
                self.ramrod("print", "s.rules", "-o", "again.csv")
                self.assertEqual((self.folder / "again.csv").read_bytes(), (self.folder / "oob.csv").read_bytes())

    def test_every_shipped_scenario_reads_its_own_roster_back(self):
        forces = re.compile(r"^(?:  ##.*\n)*  (?:secret )?(?:unit|group) .*\n(?:   .*\n|  }\n)*", re.MULTILINE)
        for path in EXAMPLES.glob("*.rules"):
            with self.subTest(path.name):
                self.ramrod("print", path, "-o", "oob.csv")
                flat = self.ramrod("check", "--flat", path).stdout
                text, sides = re.subn(r"(?ms)^(side [^{\n]+\{\n)(.*?)^\}",
                                      lambda side: f'{side[1]}{forces.sub("", side[2])}units from "oob.csv" }}', flat)
                self.assertGreaterEqual(sides, 2)
                self.write("s.rules", text)
                self.ramrod("print", "s.rules", "-o", "again.csv")
                self.assertEqual(*((self.folder / name).read_text(encoding="utf-8") for name in ("oob.csv", "again.csv")))

    def test_a_unit_keeps_what_it_does_not_take_from_its_side(self):
        start = 'scenario S using "army"\nside Blue { has "Buck and Ball", figures: 12, leader: Odd, '
        self.write("s.rules", start + 'unit Odd: Foot { has no "Buck and Ball", figures: 24, leader: none } }')
        self.ramrod("print", "s.rules", "-o", "oob.csv")
        self.write("s.rules", start + """units from "oob.csv" }
            example E { expect Odd has no "Buck and Ball" and Odd.figures is 24 and Odd.leader is none }""")
        self.ramrod("test", "s.rules")

    def test_no_written_cell_is_a_formula(self):
        shutil.copy(ROSTERS / "every-kind.csv", self.folder / "oob.csv")
        self.ramrod("print", "s.rules", "-o", "out.csv")
        rows = list(csv.DictReader(io.StringIO((self.folder / "out.csv").read_text(encoding="utf-8-sig"))))
        self.assertEqual([row["name"] for row in rows], ["<script>", "'=1+1", 'A & B\'s "Own" 1', 'A & B\'s "Own" 2'])
        self.assertEqual([cell for row in rows for cell in row.values() if cell[:1] in tuple("=+@")], [])

    def test_every_way_of_saving_gives_the_same_units(self):
        commas = each_cell(lambda cell: cell.replace(".", ","))
        forms = {
            "semicolons and decimal commas": written(commas, delimiter=";").encode(),
            "decimal commas in quotes": written(commas).encode(),
            "tabs in UTF-16": written(ROWS, delimiter="\t").encode("utf-16"),
            "UTF-16 with no mark": BRIGADES.encode("utf-16-be"),
            "Windows-1252": written(ROWS).encode("cp1252"),
            "a byte-order mark": BRIGADES.encode("utf-8-sig"),
            "old Macintosh line ends": written(ROWS, lineterminator="\r").encode(),
            "every cell quoted": written(ROWS, quoting=csv.QUOTE_ALL).encode(),
            "no last line end": BRIGADES.rstrip().encode(),
            "a title": written([["Order of battle, July 1814"], [], *ROWS]).encode(),
            "Excel's note of the separator": ("sep=;\n" + written(ROWS, delimiter=";")).encode(),
            "empty rows": written([ROWS[0], [], ROWS[1], [""] * 12, *ROWS[2:], []]).encode(),
            "empty columns": written([["", *row, "", ""] for row in ROWS]).encode(),
            "totals and comments": written([*ROWS, ["# not yet"], ["Total", "", "", "", "1238"]]).encode(),
            "a column of notes": written([[*row, "Notes" if row is ROWS[0] else "a, b"] for row in ROWS]).encode(),
            "pasted from a web page": f"```csv\n{BRIGADES}```\n".encode(),
            "other headings": BRIGADES.replace("name,troop", "Unit,Unit type").encode(),
            "capitals": written(each_cell(str.upper)).encode(),
            "padding": written(each_cell(lambda cell: f" {cell}\u00a0")).encode(),
            "dashes for nothing": written(each_cell(lambda cell: cell or "–")).encode(),
            "TRUE and FALSE": written(each_cell(lambda cell: {"yes": "TRUE", "no": "FALSE"}.get(cell, cell))).encode(),
            "accents not composed": BRIGADES.replace("ä", "a\u0308").encode(),
            "merged cells for the side": BRIGADES.replace("\nBlue,", "\n,").replace("\n,", "\nBlue,", 1).encode(),
        }
        plain = self.flat(BRIGADES.encode())
        for name, contents in forms.items():
            with self.subTest(name):
                self.assertEqual(self.flat(contents), plain)
