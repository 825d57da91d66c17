"""ramrod print: what its sheets, maps and rosters say."""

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


class PrintTest(RamrodTest):
    def page(self, *words):
        self.ramrod("print", *words, "-o", "out.html")
        return (self.folder / "out.html").read_text()

    def sheet(self, *words):
        return plain(self.page(*words))

    def sheet_of(self, rules, *words):
        return self.sheet(self.write("game.rules", rules), *words)

    def assert_says(self, sheet, *passages):
        for passage in passages:
            self.assertIn(passage, sheet)


class Sheets(PrintTest):
    def test_weapons_rolls_tables_and_prose(self):
        self.assert_says(
            self.sheet(SAMPLES / "musketry.rules"),
            'Musket | up to 4" | up to 12"\nRifle | up to 6" | up to 17"',
            "Fire: roll 2D6\nLong range | −1\nTarget in cover | −2\n", "Buck and Ball if range is close | +1",
            "Short of ammunition | halve, round down", "8–10 | 1 | 2 | 3", "2 | Explosion. Remove battery.",
            "Buck and Ball\nA ball and three buckshot in every cartridge.")

    def test_a_variant_shows_its_own_figures_and_marks_them(self):
        sheet = self.sheet(SAMPLES / "wet-powder.rules")
        self.assert_says(sheet, 'Musket | up to 4" | up to 9"†\nRifle | up to 6" | up to 17"\n', "Target in cover† | −1",
                         "3† | Miss.", "Rain†", "† New or changed in Wet Powder. It does away with “Buck and Ball”.")
        self.assertEqual(sheet.count("Buck and Ball"), 1)

    def test_each_variant_has_its_own_mark(self):
        self.write("long.rules", 'variant "Long Rifles" of "musketry"\nchange weapon Rifle { long: up to 20" }\n')
        self.write("musketry.rules", (SAMPLES / "musketry.rules").read_bytes())
        self.write("wet.rules", (SAMPLES / "wet-powder.rules").read_bytes())
        sheet = self.sheet("musketry.rules", "--with", "wet.rules", "--with", "long.rules")
        marks = {name: mark for mark, name in re.findall(r"(.) New or changed in (.*?)\.", sheet)}
        self.assertEqual(set(marks.values()), {"†", "‡"})
        self.assert_says(sheet, 'up to 9"' + marks["Wet Powder"], 'up to 20"' + marks["Long Rifles"])

    def test_rules_that_always_apply_are_worked_into_the_tables(self):
        sheet = self.sheet_of("""
            rules "Small"
            weapon Bow { long: up to 12" }
            troop Foot { pace: 6" }
            troop Horse { pace: 9" }
            unit { pace: 6" }
            rule "Half" { modify weapon.bands / 2; modify unit.pace / 2; modify unit.pace +1" }
            rule "Mud" { modify unit.pace -2" if turn is 3 }
            """)
        self.assert_says(sheet, 'Bow | up to 6"', 'Foot | 3½"\nHorse | 5"', "already allow for Half.", "See also Mud.")

    def test_settings_are_printed_as_set(self):
        self.assert_says(self.sheet(RULES / "one-hour.rules", "--set", "breaking_point=12"),
                         "Breaking point: 12.", "Set for this game: breaking point 12.")

    def test_units_are_converted_in_tables_steps_and_prose(self):
        self.write("game.rules", """
            rules "Measures"
            weapon Bow { long: up to 10" }
            unit { pace: 127cm, drift: 2d6" }
            ## On "Turn 3" it goes 2½" or 4-6", or 1' in all, or 254 cm.
            procedure run(troops: unit) { let pace = troops.pace { "Road": +5" } ; result pace }
            """)
        self.assert_says(self.sheet("game.rules", "--units", "cm"), "up to 25.4cm", "Road | +12.7cm", "2D6 × 2.5cm",
                         'On "Turn 3" it goes 6.4cm or 10.2cm–15.2cm, or 30.5cm in all, or 254 cm.')
        self.assert_says(self.sheet("game.rules", "--units", "in"), 'pace 50"', 'or 1\' in all, or 100".')

    def test_steps_without_prose_are_put_into_words(self):
        self.assert_says(
            self.sheet(DATA / "hex-rules.rules"),
            "For each player in turn:", "Hits: roll as many D6 as firer's attack, each needing 4+",
            "Target is in woods or firer cannot see target | −1", "Firer's grade is Elite or Steady | re-roll 1",
            "If target's steps are at most 0, remove target.", "Halt × 2", "Its faces are 2, 3, 3, 4, 4, 5.",
            "Guns | 2 | 4 | 1 hex", "A side wins at once if none of its enemies are left.")

    def test_conditions_keep_their_sense(self):
        cases = {"not (a.hits > 2 or a.moved)": "a's hits are at most 2 and a has not moved",
                 "not (a.hits is 1 or 2)": "a's hits are not 1 or 2",
                 "a.moved and (b.moved or b.hits < 3)": "a has moved and (b has moved or b's hits are under 3)",
                 "not any(u in a.friends where u.moved)": "none of a's friends has moved",
                 "not all(u.moved for u in a.friends)": "not every one of a's friends has moved",
                 'not (distance(a, b) <= 3")': 'b is over 3" from a',
                 "a.hits - (b.hits - 1) >= 4": "a's hits − (b's hits − 1) is 4+"}
        for condition, words in cases.items():
            with self.subTest(condition):
                sheet = self.sheet_of('rules "R"\nunit { hits: 0, moved: no }\n'
                                      f"procedure p(a: unit, b: unit) {{ if {condition} {{ remove b }} }}\n")
                self.assertIn(f"If {words}, remove b.", sheet)

    def test_a_flag_after_or_is_no_alternative(self):
        sheet = self.sheet_of("""
            rules "Or"
            kind formation: line, column
            unit { formation: line }
            game { rain: no }
            procedure volley(firer: unit) {
              roll fire = d6 { +1 if not (firer.formation is line or rain) }
              result fire
            }
            """)
        self.assertRegex(sheet, "is not line and .*rain")

    def test_a_label_hides_no_condition_that_it_does_not_repeat(self):
        sheet = self.sheet_of("""
            rules "Labels"
            kind formation: line, column
            unit { moved: no, in_cover: no, formation: line }
            procedure volley(firer: unit, target: unit, shots: number = 2) {
              roll fire = shots d6 {
                "Moved":           +1 if not firer.moved
                "Column":          +2 if target.formation is not column
                "Target in cover": +3 if firer.in_cover
                "Cover":           +4 if target.in_cover
                "Unmoved":         +5 if firer.moved
                "In cover, moved": +6 if firer.in_cover or firer.moved
                "Not moved":       +7 if not firer.moved
                "Target moved":    +8 if target.moved
              }
              result fire
            }
            """)
        spelt = re.findall(r"(?m)^(.*?)( if .*)? \| \+(\d)$", sheet)
        self.assertEqual([amount for _, condition, amount in spelt if condition], list("123456"))
        self.assert_says(sheet, "Not moved | +7", "Target moved | +8", "Shots = 2, unless stated.")

    def test_prose_stands_for_the_steps_but_hides_no_figure(self):
        self.write("game.rules", """
            rules "Told"
            unit { hits: 0, nerve: 0 }
            ## The unit recovers three hits.
            procedure rally(troops: unit) { troops.hits -= 3; troops.nerve += 7 }
            """)
        sheet = self.sheet("game.rules")
        self.assertIn("Add 7 to unit's nerve.", sheet)
        self.assertNotIn("Take 3", sheet)
        self.assertIn("Take 3 off unit's hits.", self.sheet("game.rules", "--full"))

    def test_prose_hides_neither_an_options_condition_nor_a_rule_that_it_only_colours(self):
        sheet = self.sheet_of("""
            rules "Boats"
            unit { aground: no }
            procedure act(ship: unit) {
              choose order for ship.side {
                ## Row on.
                cruise if not ship.aground: {}
              }
            }
            ## The sea is cruel.
            rule "Storm" { forbid act if turn is 1 }
            """)
        self.assert_says(sheet, "Cruise | Row on. Only if ship is not aground.", "No act allowed if turn is 1.")

    def test_tactics_and_examples_are_left_out(self):
        sheet = self.sheet_of("""
            rules "Plain"
            procedure act(troops: unit) { choose order for troops.side { wait: {}; flee: leave(troops) } }
            each turn { for troops in units { act(troops) } }
            ## For the computer alone.
            procedure cowardice() = 5
            tactics "Timid" { act.order.flee: cowardice() }
            example "Sums" { expect cowardice() is 5 }
            """)
        self.assertIn("Flee | Unit leaves the table.", sheet)
        self.assertNotRegex(sheet, "owardice|Timid|Sums|computer")

    def test_all_sound_rules_print_as_words(self):
        files = [*RULES.glob("*.rules"), *EXAMPLES.glob("*.rules"), *(ROOT / "tests" / "language").glob("*/*.rules")]
        for path in (path for path in files if "# error" not in path.read_text(errors="replace")):
            with self.subTest(path.name):
                done = self.ramrod("print", path, "--full", status=None)
                if done.returncode != 0:
                    self.ramrod("check", path, status=2)
                self.assertNotRegex(plain(done.stdout), r"[\x00-\x08]|\(null\)|<=|>=|\w\(\)")


class Scenarios(PrintTest):
    def boxes(self, scenario, unit):
        row = re.search(f"<tr><th>{re.escape(unit)}<small>.*", self.page(scenario))[0]
        return [cell.count("<i></i>") for cell in row.split('class="boxes"')[1:]]

    def test_the_briefing(self):
        self.assert_says(self.sheet(AWKWARD), 'Scenario · 17 × 10 hexes · 6 turns',
                         "Names that would be markup",
                         "Steps left | Each side scores the total steps of its units.",
                         "2 | <b>Ours | Late\\ | Way <in>", "| 0802 |", "| 1108 |")

    def test_a_scenario_that_is_its_own_rules_changes_nothing(self):
        sheet = self.sheet_of("""
            scenario "Alone"
            troop Foot {}
            side Blue { unit Ann: Foot }
            procedure turn(troops: unit) { roll wheel = d6 }
            procedure standing(army: side) = count(u in army.units where u is Foot)
            victory { "Standing": each side scores 2 * standing(side) }
            """)
        self.assert_says(sheet, "Each side scores 2 for each of its units that are Foot.",
                         "Rules of play\nTurn\nWheel: roll D6.")
        self.assertNotIn("†", sheet)

    def test_a_unit_has_a_box_for_all_that_it_can_take(self):
        self.assertEqual(self.boxes(SAMPLES / "meeting.rules", "1st Foot"), [15])
        self.assertEqual(self.boxes(AWKWARD, "=1+1"), [2, 4])
        self.assertEqual(self.boxes(EXAMPLES / "weehawken.rules", "Burr"), [2])
        self.assertEqual(self.boxes(EXAMPLES / "lundys-lane.rules", "89th"), [40])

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


class Replays(PrintTest):
    def test_only_faces_are_drawn_as_dice(self):
        self.ramrod("play", EXAMPLES / "lundys-lane.rules", "--seed", 3, "-o", "replay.html")
        faces = re.findall(r"<kbd>([^<]*)</kbd>", (self.folder / "replay.html").read_text())
        self.assertIn("6", faces)
        self.assertNotIn("step", faces)


class Mistakes(PrintTest):
    def test_refusals(self):
        rules = SAMPLES / "musketry.rules"
        self.write("bare.rules", 'scenario "Bare"\nside Blue { unit Ann }\n')
        self.assert_refused("only a scenario has a map", "print", rules, "-o", "map.svg")
        self.assert_refused("there is no map to draw", "print", "bare.rules", "-o", "map.svg")
        self.assert_refused("print it to PDF from there", "print", rules, "-o", "sheet.pdf")
        self.assert_refused("--units takes in or cm", "print", rules, "--units", "yards", "-o", "sheet.html")
        self.assert_refused("cannot write a .rules file", "print", "bare.rules", "-o", "bare.rules")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["bare.rules"])

    def test_a_mistake_in_the_rules_leaves_the_old_sheet(self):
        sheet = self.write("sheet.html", "old")
        self.write("bad.rules", 'rules "Bad"\nprocedure p() = nonsense\n')
        self.assert_refused("bad.rules:2:", "print", "bad.rules", "-o", sheet)
        self.assertEqual(sheet.read_text(), "old")
