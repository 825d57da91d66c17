"""The units and sets that `odds` is given."""

from harness import RamrodTest


class Arguments(RamrodTest):
    def setUp(self):
        super().setUp()
        self.write("r.rules", """
            rules "Assault"
            unit { strength: 1 }
            troop Foot
            troop Guard { strength: 3, has "Stubborn" }
            special "Stubborn" { modify assault.score -10 }
            procedure assault(attackers: units, defender: unit, bonus: number = count(attackers)) {
              need "Someone attacks": any(attackers)
              roll score = d2 + sum(u.strength for u in attackers) + 100 * bonus
              defender.strength = score
              result score
            }
            """)

    def results(self, *words):
        return [each["result"] for each in self.ramrod_json("odds", "r.rules", "assault", *words)["outcomes"]]

    def test_members_are_listed(self):
        self.assertEqual(self.results("attackers=Guard,Foot", "defender=Foot"), [205, 206])
        self.assertEqual(self.results("attackers=Foot", "defender=Guard", "bonus=0"), [-8, -7])

    def test_a_member_has_fields(self):
        words = ["attackers=Foot, Foot", "attackers2.strength=7", "defender=Foot", "--of", "defender.strength"]
        self.assertEqual(self.results(*words), [209, 210])

    def test_a_need_is_a_refusal(self):
        self.assertIn("Someone attacks", self.ramrod("odds", "r.rules", "assault", "attackers=", "defender=Foot", status=1).stderr)

    def test_the_set_is_missing(self):
        self.assert_refused("attackers=A,B", "odds", "r.rules", "assault", "defender=Foot")

    def test_a_troop_named_like_a_parameter_is_still_a_fresh_unit(self):
        self.write("t.rules", """
            rules "Tanks"
            unit { shells: 5 }
            troop Tank
            procedure fire(tank: unit, target: unit) { tank.shells -= 1; result target.shells }
            """)
        self.assertEqual(self.ramrod_json("odds", "t.rules", "fire", "tank=Tank", "target=Tank")["mean"], 5)
