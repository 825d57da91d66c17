"""The survivors of one game as the roster of the next."""

import csv

from harness import RamrodTest

RULES = '''rules "Attrition"
weapon MG
kind grade: Raw, Veteran
special Blooded { }
unit { figures: 10, grade: Raw, weapons: set of weapon, leader: unit, fired: no each turn, worth: 0.75 }
troop Foot
troop Carrier { weapons: [2 x MG] }
turns: 1
'''
FIRST = '''scenario "First" using "attrition"
board: 36" x 36"
side Blue { units from "army.csv" }
side Red { unit Picket: Foot { at: (9", 30") } }
each turn {
  "=1st, Foot".figures -= 4
  "=1st, Foot".grade = Veteran
  "=1st, Foot" gains Blooded
  Bren.weapons -= MG
  Bren.fired = yes
  Bren.worth += 0.5
  remove Doomed
  leave(Picket)
}
'''
ARMY = '''side,group,name,troop,x,y,figures,leader,weapons
Blue,Left,"'=1st, Foot",Foot,3",3",12,Doomed,
Blue,Left,Doomed,Foot,6",3",,,
Blue,,Bren,Carrier,9",3",,Spare,3 x MG
Blue,,Spare,Foot,,,,,
'''
SECOND = '''scenario "Second" using "attrition"
side Blue { units from "survivors.csv" }
side Red { units from "survivors.csv" }
example "Losses are kept" {
  let first = "=1st, Foot"
  expect count(Blue.roster) is 3 and count(Red.roster) is 1 and first.group is Left
  expect first.figures is 8 and first.grade is Veteran and first has Blooded and first.leader is none
  expect count(Bren.weapons) is 2 and Bren.leader is Spare and not Bren.fired and Bren.worth is 1.25
  expect Spare.figures is 10 and Spare has no Blooded
}
'''


class Campaigns(RamrodTest):
    def setUp(self):
        super().setUp()
        for name, text in {"attrition.rules": RULES, "first.rules": FIRST, "army.csv": ARMY}.items():
            self.write(name, text)
        self.ramrod("play", "first.rules", "--players", "random,random", "--record", "first.game")

    def test_the_next_scenario_reads_the_survivors_with_their_losses(self):
        self.ramrod("replay", "first.game", "-o", "survivors.csv")
        with open(self.folder / "survivors.csv", encoding="utf-8-sig", newline="") as file:
            self.assertFalse({"x", "y", "fired"} & set(next(csv.reader(file))))
        self.write("second.rules", SECOND)
        self.assertIn("1 example passed", self.ramrod("test", "second.rules").stdout)

    def test_neither_the_roster_of_the_game_nor_its_record_is_written_over(self):
        self.assert_refused("will not be written over", "replay", "first.game", "-o", "army.csv")
        self.assertEqual((self.folder / "army.csv").read_text(encoding="utf-8"), ARMY)
        (self.folder / "first.game").rename(self.folder / "game.csv")
        self.assert_refused("will not be written over", "replay", "game.csv", "-o", "game.csv")
