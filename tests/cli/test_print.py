"""ramrod print: its options and files, and the maps, which take an XML parser to read."""

import csv
import html
import re
from xml.etree import ElementTree

from harness import DATA, EXAMPLES, ROOT, RULES, SAMPLES, RamrodTest

AWKWARD = DATA / "awkward-names.rules"
SVG = "{http://www.w3.org/2000/svg}"


def plain(page):
    """A line for each paragraph or row, with a bar between cells."""
    page = re.sub(r"(?s)<(style|svg).*?</\1>", "", page).replace("\n", " ")
    page = re.sub(r"</t[dh]>(?=<t[dh])", " | ", re.sub(r"<(?:p|div|tr|li|h\d)\b[^>]*>", "\n", page))
    text = html.unescape(re.sub(r"<[^>]*>", "", page.replace("&nbsp;", " ")))
    return re.sub(r" *\n\s*", "\n", re.sub(" +", " ", text))


class Sheets(RamrodTest):
    def test_options_reach_the_sheet(self):
        self.write("game.rules", """
            rules "Told"
            setting reach: 10"
            unit { hits: 0 }
            ## The unit recovers three hits.
            procedure rally(troops: unit) { troops.hits -= 3 }
            """)
        self.write("club.rules", 'variant "Club" of "game"\nweapon Bow { long: up to 100" }\n')
        self.ramrod("print", "game.rules", "--full", "--units", "cm", "--set", "reach=50in", "--with", "club.rules",
                    "-o", "out.html")
        sheet = plain((self.folder / "out.html").read_text())
        for passage in ("Take 3 off unit's hits.", "Reach: 127cm", "up to 254cm"):
            self.assertIn(passage, sheet)

    def test_units_are_counted_and_drawn_in_plain_words(self):
        self.write("game.rules", """
            rules "Bag"
            unit { cost: 10 }
            game { first: side }
            each turn { first = random(units).side }
            victory { "Kills": each side scores 1 per side.opponent.lost }
            """)
        self.ramrod("print", "game.rules", "--full", "-o", "out.html")
        sheet = plain((self.folder / "out.html").read_text())
        for passage in ("1 for each of the enemy units lost", "the side of one of the units at random"):
            self.assertIn(passage, sheet)

    def test_alternatives_stay_with_their_subject(self):
        self.write("game.rules", """
            rules "Orders"
            kind order: halt, march, charge
            unit { order: halt, pinned: no, moved: no }
            procedure hurries(troops: unit) = troops.moved and troops.order is march or charge
            procedure obeys(troops: unit) = troops.order is march or charge and not troops.pinned
            """)
        self.ramrod("print", "game.rules", "-o", "out.html")
        sheet = plain((self.folder / "out.html").read_text())
        self.assertIn("if unit has moved and unit's order is march or charge.", sheet)
        self.assertIn("if unit's order is march or charge and unit is not pinned.", sheet)

    def test_heights_and_passengers_are_shown(self):
        self.write("ride.rules", """
            scenario "Ride"
            board: 24" x 24"
            terrain hill { elevation: 1 }
            area Beacon: hill { at: (12", 16"), radius: 4", elevation: 2 }
            side Blue { unit Lorry { at: (12", 4") }; unit Riders { carrier: Lorry } }
            """)
        self.ramrod("print", "ride.rules", "-o", "out.html")
        page = (self.folder / "out.html").read_text()
        for words in (">elevation 2<", "hill (elevation 1)", ">with Riders<", "aboard Lorry"):
            self.assertIn(words, page)
        self.assertNotIn("<title>Riders</title>", page)

    def test_all_sound_rules_print_as_words(self):
        files = [*RULES.glob("*.rules"), *EXAMPLES.glob("*.rules"), *(ROOT / "tests" / "language").glob("*/*.rules")]
        for path in (path for path in files if "# error" not in path.read_text(errors="replace")):
            with self.subTest(path.name):
                done = self.ramrod("print", path, "--full", status=None)
                if done.returncode != 0:
                    self.ramrod("check", path, status=2)
                self.assertNotRegex(plain(done.stdout), r"[\x00-\x08]|\(null\)|<=|>=|\w\(\)")


class Maps(RamrodTest):
    def picture(self, *words):
        self.ramrod("print", *words, "-o", "map.svg")
        return ElementTree.parse(self.folder / "map.svg").getroot()

    def test_the_map_is_to_scale(self):
        self.write("field.rules", """
            scenario "Field"
            board: 48" x 24"
            unit { base: 4" x 2" }
            side Blue { unit Guards { at: (12", 6"), facing: east } }
            """)
        picture = self.picture("field.rules")
        table = picture.find(f"{SVG}rect[@class='ink']")
        inch = float(table.get("width")) / 48
        self.assertAlmostEqual(float(table.get("height")), 24 * inch, delta=0.2)
        unit = picture.find(f"{SVG}g[{SVG}title='Guards']")
        x, y, facing = map(float, re.findall(r"[\d.]+", unit.get("transform")))
        self.assertEqual((round(x / inch, 1), round(y / inch, 1), facing), (12, 18, 90))
        self.assertAlmostEqual(float(unit.find(f".//{SVG}rect").get("width")), 4 * inch, delta=1.5)
        self.assertIn("100cm", list(self.picture("field.rules", "--units", "cm").itertext()))

    def test_sides_and_terrain_differ_by_more_than_colour(self):
        picture = self.picture(AWKWARD)
        classes = {element.get("class") for element in picture.iter()}
        self.assertLessEqual({"counter shading-0", "counter shading-1"}, classes)
        self.assertEqual(len({each for each in classes if each and each.startswith("inside ")}), 5)

    def test_symbols_come_from_the_rules(self):
        picture = self.picture(self.write("symbols.rules", """
            scenario "Symbols"
            use "common/symbols"
            troop Cavalry {}
            troop Camels { symbol: diagonal }
            troop "Swift camels": Camels {}
            side Blue { unit Ann: Cavalry { at: (1", 1") }; unit Bob: "Swift camels" { at: (9", 1") } }
            """))
        markings = [picture.findall(f"{SVG}g[{SVG}title='{name}']//*[@class='marking']") for name in ("Ann", "Bob")]
        self.assertEqual([len(found) for found in markings], [0, 1])
        keys = [text.text for text in picture.findall(".//*[@class='key']")]
        self.assertEqual(keys[:2], ["Blue", "Camels"])

    def test_the_sea_is_drawn_beneath_its_rocks(self):
        picture = self.picture(self.write("sea.rules", """
            scenario "Sea"
            board: 20" x 20"
            terrain rocks
            terrain sea
            area Skerry: rocks { at: (5", 5"), radius: 2" }
            area Main: sea { from: (0", 0"), to: (20", 20") }
            """))
        classes = [path.get("class", "") for path in picture.iter(f"{SVG}path")]
        self.assertEqual([each for each in classes if each.startswith("inside")], ["inside water", "inside rocks"])

    def test_awkward_names_stay_text_in_maps_and_spreadsheets(self):
        names = {"<script>", "=1+1", "A & B's \"Own\""}
        picture = self.picture(AWKWARD)
        self.assertLessEqual(names, {text.text for text in picture.iter(f"{SVG}text")})
        self.assertEqual(list(picture.iter(f"{SVG}script")), [])
        self.ramrod("print", AWKWARD, "-o", "units.csv")
        with open(self.folder / "units.csv", encoding="utf-8-sig", newline="") as file:
            cells = {cell for row in csv.reader(file) for cell in row}
        self.assertLessEqual(names - {"=1+1"} | {"'=1+1"}, cells)
        self.assertNotIn("=1+1", cells)


class Replays(RamrodTest):
    def test_only_faces_are_drawn_as_dice(self):
        self.ramrod("play", EXAMPLES / "lundys-lane.rules", "--seed", 3, "-o", "replay.html")
        faces = re.findall(r"<kbd>([^<]*)</kbd>", (self.folder / "replay.html").read_text())
        self.assertIn("6", faces)
        self.assertNotIn("step", faces)


class Mistakes(RamrodTest):
    def test_refusals(self):
        rules = SAMPLES / "musketry.rules"
        self.write("bare.rules", 'scenario "Bare"\nside Blue { unit Ann }\n')
        self.assert_refused("only a scenario has a map", "print", rules, "-o", "map.svg")
        self.assert_refused("print it to PDF from there", "print", rules, "-o", "sheet.pdf")
        self.assert_refused("--units takes in or cm", "print", rules, "--units", "yards", "-o", "sheet.html")
        self.assert_refused("cannot write a .rules file", "print", "bare.rules", "-o", "bare.rules")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["bare.rules"])

    def test_a_mistake_in_the_rules_leaves_the_old_sheet(self):
        sheet = self.write("sheet.html", "old")
        self.write("bad.rules", 'rules "Bad"\nprocedure p() = nonsense\n')
        self.assert_refused("bad.rules:2:", "print", "bad.rules", "-o", sheet)
        self.assertEqual(sheet.read_text(), "old")
