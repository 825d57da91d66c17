"""The One-Hour rules, their variants and their scenarios."""

import itertools

from harness import EXAMPLES, RULES, RamrodTest
from source_odds import Question, SourceOddsTest, distributions

BASE, CARDS, AWI, GRID = (RULES / f"one-hour{name}.rules" for name in ("", "-cards", "-awi", "-awi-grid"))
ON_THE_BASE = [EXAMPLES / f"{name}.rules" for name in ("pitched-battle", "river-crossing", "high-ground")]
ON_VARIANTS = [EXAMPLES / "frontier.rules", EXAMPLES / "awi-grid.rules", EXAMPLES / "cowpens.rules"]

# Each takes one rule out, or bends it.
OMISSIONS = {
    BASE: [
        "remove from rule Going { Woods }", "remove from rule Going { Towns }",
        'remove from rule Going { "Passing through" }', "remove march.allowance.Road",
        'remove move_to."Keeps to the road"', 'remove charge."Only cavalry charge"',
        'remove charge."One attacker to a target"', 'remove charge."A pivot of 45° at most"',
        'remove charge."A clear run"', 'remove volley."Has not moved"', 'remove fire_at."In range"',
        'remove fire_at."Field of fire"', 'remove fire_at."In sight"', "remove shoot.hits.Cover",
        'remove shoot.hits."Never negative"', "remove melee.hits.Hilltop", 'remove melee.hits."River crossing"',
        'remove melee.hits."Against cavalry"', 'remove melee.hits."Flank or rear"', "change fight.survives = no",
        "remove turn.elimination", "remove turn.shooting", "remove turn.hand_to_hand",
        'replace special "In square" { forbid march }',
    ],
    CARDS: [
        'remove from rule "Chance cards" { "Confused march" }', 'remove from rule "Chance cards" { "Confused charge" }',
        'remove from rule "Chance cards" { "Out of cartridges" }',
        'remove from rule "Chance cards" { before turn.movement }',
    ],
    AWI: [
        'remove from rule "Charges on foot" { Bayonets }', 'remove from rule "Charges on foot" { Tomahawks }',
        'remove fight.retreating."Patriots give way"', "remove Riflemen.range", "remove Artillery.base",
        "remove Infantry.melee", "remove Skirmishers.melee", 'remove melee.hits."Never negative"',
        'remove from rule "Armies of the Revolution" { after muster }',
        'remove from rule "Armies of the Revolution" { before muster }',
    ],
    GRID: [
        "change grid { diagonals: 1½ }", 'remove from rule "Command range" { March }',
        'remove from rule "Command range" { Charge }', 'remove lead_line."In command"',
        'remove follow."Part of the line"', 'remove follow."Able to follow"',
        'remove from rule "Morale tests" { after shoot }',
        'remove from rule "Morale tests" { after melee }', 'remove morale.roll."In cover"',
        "remove morale.roll.Skirmishers", "remove morale.roll.Militia",
        "change setting breaking_point: 6",
    ],
}

# A foul calls a procedure whose need fails, which stops the games with an error.
UMPIRE = """
    variant "Umpire" of "one-hour"

    procedure certify(fair: flag) { need "Fair play": fair }
    procedure is_wet(start: point, end: point) = any(crosses(start, end, t) for t in [river, marsh, lake])

    rule "Umpire" {
      before move_to {
        certify(distance(troops.at, spot) <= troops.move + (if troops is in road then 3" else 0"))
        certify(not is_wet(troops.at, spot))
        certify(troops is Skirmishers or not crosses(troops, spot, woods))
      }
      after charge { certify(touching(attacker, target)) }
      after turn {
        for troops in units {
          certify(fits(troops, troops.at) and troops is not in river)
          certify(all(sees(troops, u) is sees(u, troops) for u in units))
        }
      }
    }
"""


class Examples(RamrodTest):
    def test_they_pass(self):
        self.ramrod("test", BASE, CARDS, AWI, GRID, *ON_THE_BASE, *ON_VARIANTS)
        self.ramrod("test", *ON_THE_BASE, "--with", AWI)

    def test_one_fails_when_any_rule_is_taken_out(self):
        for rules, omissions in OMISSIONS.items():
            for omission in omissions:
                with self.subTest(omission):
                    variant = self.write("less.rules", f'variant "Less" of "{rules}"\n{omission}\n')
                    self.ramrod("test", variant, status=1)


class AwiOdds(SourceOddsTest):
    ARMIES = {"british": ("British", "Patriot"), "indian_loyalist": ('"Indian/Loyalist"', "Patriot"),
              "indian": ("Indian", "Patriot"), "patriot": ("Patriot", "British"),
              "patriot_v_indian": ("Patriot", "Indian")}
    TROOPS = {"infantry": "Infantry", "artillery": "Artillery", "skirmisher": "Skirmishers", "cavalry": "Cavalry"}

    def ask(self, wanted):
        if wanted.procedure == "hand_to_hand_hits":
            return Question(f"rounds({self.TROOPS[wanted.situation.split()[0]]}, Infantry, {wanted.given['rounds']})")
        ours, theirs = self.ARMIES[wanted.given["army"]]
        setup = [f"unit recruit{n} {{ side: Blue, army: {ours} }}" for n in range(6)]
        setup.append(f"unit enemy: Infantry {{ side: Red, army: {theirs} }}")
        counts = {name: f"count(u in Blue.roster where u is {troop})" for name, troop in self.TROOPS.items()}
        if wanted.procedure == "army_unit_count":
            return Question(f"raise_army(Blue) of {counts[wanted.given['type']]}", setup)
        if wanted.procedure == "rifle_available":
            return Question("muster() of any(u in Blue.roster where u is Riflemen)", setup)
        digits = " + ".join(f"{10 ** (3 - place)} * {count}" for place, count in enumerate(counts.values()))
        results = {outcome: "".join(filter(str.isdigit, outcome)) for outcome in wanted.chances}
        return Question(f"raise_army(Blue) of {digits}", setup, results)

    def test_every_row(self):
        self.check_odds(AWI, distributions("AWI"), self.ask, """
            procedure rounds(attacker: unit, target: unit, fought: number) {
              repeat fought { melee(attacker, target, front, hilltop: no) }
              result target.hits
            }""")


class GridOdds(SourceOddsTest):
    def ask(self, wanted):
        given = {"dice": "1", "cover": "0", "skirmishers": "0", "militia": "0", **wanted.given}
        troop = "Skirmishers" if given["skirmishers"] == "1" else "Infantry"
        militia = "yes" if given["militia"] == "1" else "no"
        setup = ['area Village: town { at: cell(2, 2), radius: 2" }'] if given["cover"] == "1" else []
        setup += [f"unit firer: Infantry {{ side: Blue, at: cell(2, 1), shooting: {given['dice']}d6 }}",
                  f"unit target: {troop} {{ side: Red, at: cell(2, 2), militia: {militia} }}"]
        if wanted.procedure == "morale":
            return Question("morale(target)", setup)
        if wanted.procedure == "test_triggered":
            return Question("fire_at(firer, target) of tests", setup, {"no_test": "0", "test": "1"})
        return Question("fire_at(firer, target) of tests + (if target.at is cell(2, 3) then 10 else 0)", setup,
                        {"no_test": "0", "stands": "1", "retreats": "11"})

    def test_every_row(self):
        self.check_odds(GRID, distributions("GRID"), self.ask,
                        'game { tests: 0 }\nrule "Counting" { after morale { tests += 1 } }')


class Games(RamrodTest):
    def ramrod(self, *words, env=None, **options):
        return super().ramrod(*words, env={"RAMROD_CC": "tcc", **(env or {})}, **options)

    def results(self, scenario, *words, games=40):
        study = self.ramrod_json("sim", scenario, "--games", games, "--seed", 3, "--jobs", 1, *words)
        return {outcome["result"]: outcome["games"] for outcome in study["outcomes"]}

    def test_tactics_beat_the_random_player_from_either_side(self):
        settings = [[path] for path in ON_THE_BASE + ON_VARIANTS] + [[path, "--with", AWI] for path in ON_THE_BASE]
        for setting, (place, players) in itertools.product(settings, enumerate(["tactics,random", "random,tactics"])):
            with self.subTest(setting=setting, players=players):
                wins = list(self.results(*setting, "--players", players, games=20).values())
                self.assertGreaterEqual(wins[place], 18)

    def test_no_game_has_a_foul(self):
        umpire = self.write("umpire.rules", UMPIRE)
        scenarios = [*ON_THE_BASE[1:], ON_VARIANTS[0]]
        for scenario, players in itertools.product(scenarios, ["random,random", "tactics,tactics"]):
            with self.subTest(scenario=scenario, players=players):
                results = self.results(scenario, "--with", umpire, "--with", CARDS, "--players", players)
                self.assertEqual(results["unfinished"], 0)

    def test_the_crown_uses_the_bayonet(self):
        counter = self.write("counter.rules", 'variant "Counter" of "one-hour"\n'
                                              'rule "Bayonet charge" { after charge if attacker is Infantry {} }\n')
        study = self.ramrod_json("sim", ON_THE_BASE[0], "--with", AWI, "--with", counter, "--games", 100)
        self.assertGreater(*[effect["games"] for effect in study["effects"] if effect["name"] == "Bayonet charge"], 10)

    def test_the_garrison_sometimes_holds(self):
        held = self.write("held.rules", f'variant "Held" of "{ON_VARIANTS[0]}"\n'
                                        'rule "Held" { after turn if turn is 15 and any(Garrison.units) {} }\n')
        study = self.ramrod_json("sim", held, "--games", 300)
        self.assertGreater(*[effect["games"] for effect in study["effects"] if effect["name"] == "Held"], 5)

    def test_twelve_units_have_one_battery_and_one_squadron_at_most(self):
        twelve = self.write("twelve.rules", """
            scenario "Twelve a Side" using "one-hour-awi"
            side Patriots { unit Regiment x 12 }
            side Crown { army: British; unit Regiment x 12 }
            example "One of each" {
              odds muster() of all(count(u in p.roster where u is Artillery) <= 1 and
                count(u in p.roster where u is Cavalry) <= 1 and all(u.troop is not none for u in p.roster)
                for p in sides) { yes: 1 }
            }
            """)
        self.ramrod("test", twelve)

    def test_small_armies_play_on_the_smaller_grid(self):
        results = self.results(ON_THE_BASE[0], "--with", GRID, "--set", "table_length=4'")
        self.assertGreater(min(results["Blue"], results["Red"]), 0)

    def test_the_umpire_sees_a_foul(self):
        cheat = self.write("cheat.rules", 'variant "Cheat" of "one-hour"\nremove from rule Going { Woods }\n')
        self.assert_refused("Fair play", "sim", ON_THE_BASE[1], "--games", 40, "--players", "random,random",
                            "--with", self.write("umpire.rules", UMPIRE), "--with", cheat)

    def test_the_order_of_variants_never_matters(self):
        reports = {self.ramrod("play", ON_THE_BASE[0], *(word for path in order for word in ("--with", path))).stdout
                   for order in itertools.permutations([CARDS, AWI, GRID])}
        self.assertEqual(len(reports), 1)

    def test_vector_code_plays_the_same_games(self):
        for scenario in [ON_THE_BASE[1], *ON_VARIANTS]:
            words = ["sim", scenario, "--games", 20, "--seed", 5, "--players", "tactics,random", "--json"]
            self.assertEqual(self.ramrod(*words).stdout, self.ramrod(*words, env={"RAMROD_PORTABLE": "1"}).stdout)
