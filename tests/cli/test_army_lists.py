"""Army lists beyond their messages: rosters, sheets, variants, flat text and the diff."""

from harness import RamrodTest

RULES = '''rules "Lists"
weapon MG { shots: 3 }
unit { cost: 0, weapons: set of weapon }
troop Foot { cost: 10, may take up to 2 MG for 4 each }
troop Guns { cost: 30 }
side { total cost: up to 100 }
army Raid {
  at most 1 Guns
  half must be Foot
}
'''
SCENARIO = '''scenario "Raid" using "lists"
side Blue { army Raid, units from "army.csv" }
'''
ARMY = "name,troop,count,weapons\nLine,Foot,2,2 x MG\nBattery,Guns,2,\n"


class ArmyLists(RamrodTest):
    def setUp(self):
        super().setUp()
        for name, text in {"lists.rules": RULES, "raid.rules": SCENARIO, "army.csv": ARMY}.items():
            self.write(name, text)

    def test_units_from_a_spreadsheet_count_and_the_roster_has_the_total(self):
        self.assert_refused('"Blue" has 2 Guns, where 1 is allowed', "check", "raid.rules")
        self.ramrod("print", "raid.rules", "-o", "raid.html")
        page = (self.folder / "raid.html").read_text(encoding="utf-8")
        for words in (f"4 units · {2 * (10 + 2 * 4) + 2 * 30} points", "<b>broken: 2 Guns</b>", "2 × MG",
                      "May take up to 2 MG for 4 each"):
            self.assertIn(words, page)

    def test_a_variant_restates_or_removes_a_line_and_the_flat_text_keeps_the_rest(self):
        self.write("dear.rules", 'variant Dear of "lists"\nremove from army Raid { at most 1 Guns }\n'
                                 "change troop Foot { may take up to 2 MG for 6 each }\n")
        said = self.ramrod("check", "raid.rules", "--with", "dear", "--flat", status=2)
        self.write("flat.rules", said.stdout)
        for messages in (said.stderr, self.ramrod("check", "flat.rules", status=2).stderr):
            self.assertIn(f"costs {2 * (10 + 2 * 6) + 2 * 30} points, where 100 are allowed", messages)
            self.assertNotIn("2 Guns", messages)
        errata = self.ramrod("diff", "lists.rules", "dear.rules", status=1).stdout
        self.assertIn("at most 1 Guns", errata)
        self.assertIn("may take up to 2 MG for 6 each", errata)

    def test_the_diff_gives_means_of_decimals_and_sees_the_order_of_a_ranked_kind(self):
        text = ('rules R\nkind grade: {}\nunit {{ grade: Line, factor: {} }}\ntroop Levy {{ grade: Raw }}\n'
                "procedure worn(u: unit) = d6 * u.factor\nprocedure steady(u: unit) = u.grade at least Line\n")
        self.write("old.rules", text.format("Raw, Line", 0.2))
        self.write("new.rules", text.format("Line, Raw", 0.4))
        errata = " ".join(self.ramrod("diff", "old.rules", "new.rules", status=1).stdout.split())
        self.assertIn("averages 1.4, not 0.7", errata)
        self.assertIn("order of members", errata)
