"""Rules and rosters that could be taken for something else, and spreadsheets as people keep them."""

import re
import shutil

from harness import DATA, RamrodTest

MISREAD = DATA / "misread"


class Misreadings(RamrodTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(MISREAD, self.folder, dirs_exist_ok=True)

    def command_in(self, name):
        return (MISREAD / name).read_text(encoding="utf-8").split("\n")[0].split()[3:]

    def scenario(self, roster, lines=""):
        self.write("r.csv", roster)
        self.write("s.rules", f'scenario S using "roster-rules"\nside Blue {{ units from "r.csv" {{ {lines} }} }}\n'
                              "side Red { unit Picket: Infantry }\n")

    def flat(self, roster, lines=""):
        self.scenario(roster, lines)
        return self.ramrod("check", "--flat", "s.rules").stdout

    def test_each_sample_gives_what_its_author_meant(self):
        for name, result in {"bare-numbers": "420", "base-in-inches": '4"', "base-in-mm": "60", "collection": "72",
                             "commanders": "54", "ticks": "28"}.items():
            with self.subTest(name):
                self.assertRegex(self.ramrod(*self.command_in(f"{name}.rules")).stdout, rf" {result} +100.00%")
        chances = re.findall(r"% +(\d+/\d+)", self.ramrod(*self.command_in("mixed-pool.rules")).stdout)
        self.assertEqual(chances, ["1/9", "1/3", "13/36", "1/6", "1/36"])
        self.assertIn("row 2, column D", self.ramrod("check", "stray-quote.rules", status=2).stderr)
        self.assertIn("1,200 could be read", self.ramrod("check", "thousands.rules", status=2).stderr)

    def test_a_released_record_replays_as_it_was_played(self):
        """The release totalled the 2d6, threw one die of 66 sides, and made the base 60mm across."""
        throws = re.findall(r"roll (\w+): ([\d ]+)", (MISREAD / "released.game").read_text(encoding="utf-8"))
        worth = [sum(int(face) >= 5 if dice == "2d8" else int(face) for face in faces.split()) for dice, faces in throws]
        expected = [60 + sum(points for i, points in enumerate(worth) if i // 3 % 2 == side) for side in (0, 1)]
        self.assertEqual([side["points"] for side in self.ramrod_json("replay", "released.game")["sides"]], expected)

    def test_the_same_lines_keep_their_new_meaning_in_a_new_record(self):
        text = "".join(line[2:] + "\n" for line in (MISREAD / "released.game").read_text(encoding="utf-8").split("\n")
                       if line.startswith("|"))
        self.write("new.rules", text.replace("6 * 10mm", "6 x 10mm"))
        played = self.ramrod_json("play", "new.rules", "--record", "new.game")
        self.assertEqual(self.ramrod_json("replay", "new.game")["sides"], played["sides"])
        self.assertNotIn("d66", (self.folder / "new.game").read_text(encoding="utf-8"))

    def test_cells_are_read_as_their_fields(self):
        flat = self.flat("Army list,,,\nUnit,Troop,Cost (pts),Skirmish?,Save,Move,Base\n"
                         "A,Infantry,120 pts,Y,5,15,60 x 35\nB,Cavalry,90,0,4+,7.5,40*20\nTotal,,210\n",
                         "column Move is pace in cm, column Base is in mm")
        self.assertRegex(flat, r"cost: 120,\s+skirmish: yes,\s+save: 5\+,\s+pace: 15cm,\s+base: 60 x 35mm")
        self.assertRegex(flat, r"cost: 90,\s+skirmish: no,\s+save: 4\+,\s+pace: 7.5cm,\s+base: 40 x 20mm")

    def test_a_bare_score_follows_the_way_that_the_rules_write_it(self):
        self.write("roster-rules.rules", "rules R\nunit { nerve: up to 7 }\ntroop Infantry {}\n")
        self.assertIn("nerve: up to 9", self.flat("name,nerve\nA,9\n"))

    def test_text_is_printed_and_survives_flattening(self):
        self.write("flat.rules", self.ramrod("check", "--flat", "commanders.rules").stdout)
        self.ramrod("print", "flat.rules", "-o", "sheet.html")
        self.assertIn("Colonel: Col. A. Marchbank · Uniform: blue, faced red",
                      (self.folder / "sheet.html").read_text(encoding="utf-8"))
        self.assertIn("{ column Colonel is text }", self.ramrod("check", "commanders.rules", status=None).stderr)
        self.assertEqual(self.ramrod("check", "collection.rules").stderr, "")

    def test_words_under_a_heading_like_a_number_field_are_text(self):
        flat = self.flat("Name,Troop,Figures,Coat,Facings\nA,Infantry,24 figs,red,buff\nSub-total,,24,,\n")
        self.assertIn('## Coat: red · Facings: buff\n  unit "A": "Infantry" { figures: 24 }\n}', flat)

    def test_three_decimals_that_cannot_be_thousands_are_kept(self):
        flat = self.flat("name;pace (cm)\nA;24.500\nB;1,125\n")
        self.assertEqual(re.findall(r"pace: ([\d.]+)cm", flat)[-2:], ["24.5", "1.125"])

    def test_a_note_may_have_several_lines(self):
        self.assertIn('unit "B"', self.flat('name,troop,figures,notes\nA,Infantry,2,"Raised 1801.\nRed, faced buff"\nB,Cavalry,3,\n'))

    def test_what_is_doubtful_is_refused(self):
        for roster, lines, message in (
                ('name,pace\nA,"1,200cm"\n', "", "more than one way"),
                ("name;pace (cm)\nA;1.200\n", "", "more than one way"),
                ('name,cost\nA,"1,250 pts"\n', "", "more than one way"),
                ('name,colonel,figures\nA,"Old,2\nB,Tall 6",3\n', "column colonel is text", "run on into the next row"),
                ('name,troop\n"A,Infantry\nGun 6",Artillery\n', "", "run on into the next row"),
                ('name\n"A\nB 6"\n', "", "run on into the next row"),
                ("name,figuers\nA,2\n", "", 'did you mean "figures"'),
                ("name,Move\nA,2\n", "column Move is pace", "column Move is pace in"),
                ("name,Move\nA,2\n", "column Move is speed", 'no field called "speed"'),
                ("name,Move\nA,2\n", "column Move is pace in yards", "no unit of measure"),
                ("Regiment,Figs\nA,2\n", "column Regimnt is name", 'did you mean "Regiment"')):
            with self.subTest(roster):
                self.scenario(roster, lines)
                self.assertIn(message, self.ramrod("check", "s.rules", status=2).stderr)

    def test_a_variant_may_describe_a_roster_and_be_tidied_and_compared(self):
        self.write("more.csv", "Corps,Men\nPandours,9\n")
        self.write("v.rules", 'variant V of "ticks"\nadd to side Blue {units from "more.csv"{column Corps is name,column Men is figures}}\n')
        self.ramrod("fmt", "v.rules")
        self.assertIn('"more.csv" { column Corps is name, column Men is figures }', (self.folder / "v.rules").read_text())
        self.assertRegex(self.ramrod("odds", "v.rules", "men", "army=Blue").stdout, r" 65 +100.00%")
        self.assertIn("Pandours", self.ramrod("diff", "ticks.rules", "v.rules", status=1).stdout)
