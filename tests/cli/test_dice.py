"""The rarer kinds of dice at the table, in a record, in an explanation and on a sheet."""

from harness import RamrodTest

RULES = """scenario "Dice"
turns: 1
die combat: [hit, hit], hit, [hit, flag], flag, blank, blank
unit { hits: 0, losses: 0 }
troop Foot
side Blue { unit Pikes: Foot }
side Red { unit Shot: Foot }
procedure fire(u: unit) {
  roll throw = 2 combat { reroll blank }
  roll odd = 3d6 each 1, 3 or 5 { reroll up to 1 failure, "Losses": -1 for each u.losses }
  roll open = 2d6 { explode }
  u.hits += count(throw, hit) + odd + open
  result odd
}
table luck() on d66 { 11-36: result 0, 41-66: result 1 }
each turn { fire(Pikes) }
"""


class Dice(RamrodTest):
    def test_typed_faces_are_scored_and_replayed(self) -> None:
        rules = self.write("dice.rules", RULES)
        record = rules.with_suffix(".game")
        typed = "flag+hit blank\nhit+hit\n2 4 1\n3\ntotal 12\n6 6\n6 2\n1\n"
        played = self.ramrod("play", rules, "--dice", "table", "--record", record, stdin=typed).stdout
        self.assertIn("Re-roll the die that shows 2", played)
        self.assertIn("The faces matter here", played)
        for report in (played, self.ramrod("replay", record).stdout):
            self.assertIn("2 combat [hit+flag blank→hit+hit]", report)
            self.assertIn("3d6 for 1, 3 or 5 [2→3 4 1]", report)
            self.assertIn("2d6 [6+6+1 6+2], explode = 21", report)
            self.assertIn("hits 0 → 26", report)

    def test_an_explanation_leaves_out_a_modifier_of_nothing(self) -> None:
        rules = self.write("dice.rules", RULES)
        self.assertNotIn("Losses", self.ramrod("odds", rules, "fire", "u=Foot", "--explain").stdout)
        self.assertIn("-2 Losses", self.ramrod("odds", rules, "fire", "u=Foot", "u.losses=2", "--explain").stdout)

    def test_a_sheet_words_them_as_a_book_would(self) -> None:
        rules = self.write("dice.rules", RULES)
        sheet = rules.with_suffix(".html")
        self.ramrod("print", rules, "--full", "-o", sheet)
        for words in ("D66", "each needing 1, 3 or 5", "re-roll up to 1 failure", "hit+flag"):
            self.assertIn(words, sheet.read_text(encoding="utf-8"))

    def test_a_die_of_unknown_size_is_refused_if_its_faces_cannot_be_counted(self) -> None:
        rules = self.write("own.rules", 'rules "Own"\nunit { attacks: 2, fight: d20 }\ntroop Hero {}\n'
                           "procedure doubles(u: unit) { roll r = u.attacks d(die_size(u.fight)); result alike(r) }\n")
        self.assertIn("1/20", self.ramrod("odds", rules, "doubles", "u=Hero", "--exact").stdout)
        refused = self.ramrod("odds", rules, "doubles", "u=Hero", "u.fight=d21", status=2)
        self.assertIn("at most 20 sides", refused.stderr)
        sheet = rules.with_suffix(".html")
        self.ramrod("print", rules, "--full", "-o", sheet)
        self.assertIn("fight dice as", sheet.read_text(encoding="utf-8"))
