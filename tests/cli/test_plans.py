"""Battle plans, judged by where the units stand turn by turn, under each shipped rule set."""

import math
import re

from harness import DATA, SAMPLES, RamrodTest

FORD = SAMPLES / "ford-plans.rules"
RULE_SETS = ["one-hour", "grid", "brigade", "dundee", "galleys", "duel"]
VANGUARD = ["First", "Second", "Third"]


class Watching(RamrodTest):
    def watch(self, scenario, players="tactics", more=""):
        """Gives each unit's place in inches after each turn, and the steps as (turn, who, step)."""
        watched = self.write("watched.rules", f'variant "Watched" of "{scenario}"\n{more}\n'
                             'rule "Watch" { after turn { for u in units { say "@{u}@{u.at}" } } }\n')
        tracks, steps = {}, []
        for line in self.ramrod_json("play", watched, "--players", players)["report"]:
            if line["text"].startswith("@"):
                _, unit, place = line["text"].split("@")
                if cell := re.fullmatch(r"cell\((\d+), (\d+)\)", place):
                    place = " ".join(str(6 * int(number) - 3) for number in cell.groups())
                scale = 2.54 if "cm" in place else 1
                place = place.replace("½", ".5").replace("¼", ".25").replace("¾", ".75")
                tracks.setdefault(unit, []).append(tuple(float(n) / scale for n in re.findall(r"[\d.]+", place)))
            elif step := re.fullmatch(r"(.*), by plan [^:]*: (.*)", line["text"]):
                steps.append((line["turn"], *step.groups()))
        return tracks, steps

    def assert_near(self, place, wanted, within=0.1):
        self.assertLessEqual(math.dist(place, wanted), within, f"{place} is not at {wanted}")


class EveryRuleSet(Watching):
    def test_units_do_what_their_lines_say(self):
        for name in RULE_SETS:
            for players in ["tactics", "random+Cross over,random+Look on"]:
                with self.subTest(rules=name, players=players):
                    tracks, steps = self.watch(DATA / "plans" / f"{name}.rules", players)
                    for unit in VANGUARD:
                        x, y = tracks[unit][-1]
                        self.assertTrue(6 <= x <= 24 and 30 <= y <= 42, f"{unit} ends at {x}, {y}")
                        self.assertTrue(all(30 <= x <= 36 for x, y in tracks[unit] if 18.1 < y < 23.9))
                    # They start 12" apart, and one may then be a whole move ahead of another.
                    for places in zip(*(tracks[unit] for unit in VANGUARD)):
                        self.assertLess(max(math.dist(a, b) for a in places for b in places), 24)
                    for place in tracks["Sentry"]:
                        self.assert_near(place, (3, 3))
                    self.assert_near(tracks["Scout"][1], (45, 9))
                    self.assertLess(min(math.dist(place, (27, 3)) for place in tracks["Scout"]), 1.1)
                    self.assert_near(tracks["Scout"][-1], (45, 3), 1.1)
                    self.assertLess(min(math.dist(tracks["Baggage"][-1], tracks[u][-1]) for u in VANGUARD), 9)
                    self.assertEqual([step.split()[0] for _, who, step in steps if who == "Scout"],
                                     ["hold", "advance", "withdraw", "hold"])

    def test_an_attacker_crosses_the_river_to_its_target(self):
        for name in RULE_SETS:
            for players in ["Hunt", "random+Hunt,random+Look on"]:
                with self.subTest(rules=name, players=players):
                    tracks, _ = self.watch(DATA / "plans" / f"{name}.rules", players)
                    self.assertLess(min(math.dist(place, (45, 45)) for place in tracks["Scout"]), 9)


class TheFord(Watching):
    def test_the_sample_has_no_warnings_and_is_laid_out(self):
        self.ramrod("check", FORD, "--strict")
        self.ramrod("fmt", FORD, "--check")

    def test_the_left_hook(self):
        tracks, steps = self.watch(FORD, more='rule "Truce" { forbid fire_at; forbid charge }')
        self.assertEqual(tracks["Horse"][:3], [(4, 3)] * 3)
        self.assertIn((8, 26), tracks["Horse"])
        self.assertIn((7, "Line", "advance to Knoll"), steps)
        for unit in ["9th", "11th", "22nd"]:
            self.assert_near(tracks[unit][5], (28, 18), 8)
            self.assert_near(tracks[unit][-1], (18, 28), 9)
        self.assertGreater(tracks["Lights"][1][1], max(tracks[unit][1][1] for unit in ["9th", "11th", "22nd"]))
        self.assertEqual(set(tracks["Grenadiers"]), {(15, 27)})
        crossed = next(turn for turn, (_, y) in enumerate(tracks["Horse"], 1) if y > 20)
        self.assertTrue(any(turn <= crossed + 1 and step == "attack Blue" for turn, _, step in steps))

    def test_a_line_with_an_if_takes_over_and_lets_go(self):
        _, steps = self.watch(FORD, more='rule "Truce" { forbid fire_at }\n'
                              'add to plan "Left hook" { Horse: withdraw to (30", 3") if turn is 2 }')
        self.assertEqual([(turn, step.split()[0]) for turn, who, step in steps if who == "Horse"][:4],
                         [(1, "hold"), (2, "withdraw"), (3, "hold"), (4, "advance")])

    def test_other_words_for_the_steps(self):
        _, steps = self.watch(FORD, more="""
            change plan "Left hook" {
              Horse: wait until turn is 2 then march via (6", 9") to (9", 9") then fall back across (6", 6") to (4", 3")
            }""")
        self.assertEqual([step for _, who, step in steps if who == "Horse"][:3],
                         ["hold until turn is 2", 'advance by (6", 9") to (9", 9")', 'withdraw by (6", 6") to (4", 3")'])

    def test_a_late_unit_does_not_wait_for_ever(self):
        _, steps = self.watch(FORD, more='change plan "Left hook" { Horse: hold until turn is 3 then '
                              'hold until turn is 2 then advance to "Mill ford" }')
        self.assertIn((3, "Horse", "advance to Mill ford"), steps)

    def test_units_with_no_line_play_as_if_there_were_no_plans(self):
        gone = "".join(f'remove plan "{name}"\n' for name in
                       ["Left hook", "All together", "Stand fast", "Meet them at the water"])
        self.assertEqual(self.watch(FORD, "tactics+none"), self.watch(FORD, more=gone))

    def test_tactics_read_the_step_and_the_goal(self):
        tracks, _ = self.watch(FORD, more='remove from plan "Left hook" { Lights }\n'
                               'tactics "Wary": "By the book" { try march.spot: [if troops.step is none and '
                               'Horse.step is hold and "9th".goal.x > 20" then (11", 9") else troops.at] }')
        self.assertEqual(tracks["Lights"][0], (11, 9))

    def test_a_record_shows_the_same_steps(self):
        played = self.ramrod_json("play", FORD, "--players", "All together,random", "--record", "a.game")
        self.assertEqual(self.ramrod_json("replay", "a.game"), played)
        self.assertEqual([side["player"] for side in played["sides"]], ["All together", "random"])
        self.assertIn("Blue, by plan All together: advance by Stone bridge to Knoll",
                      [line["text"] for line in played["report"]])

    def test_sim_plays_the_game_that_play_does(self):
        played = self.ramrod_json("play", FORD, "--players", "All together")
        said = self.ramrod("sim", FORD, "--players", "All together", "--games", 1).stdout
        self.assertRegex(said, played["result"] + r".* 100")

    def test_a_plan_belongs_to_its_side(self):
        self.assert_refused('"Stand fast" is a plan for Red, not for Blue', "sim", FORD, "--players",
                            "Stand fast,Left hook")


class OtherRules(Watching):
    FORCES = """
        turns: 6
        troop Foot {}
        side Blue { unit Walker: Foot { at: START } }
        plan "Walk" for Blue { Walker: advance to GOAL }
        """

    def walk(self, rules, start, goal):
        path = self.write("walk.rules", 'scenario "Walk"\n' + rules +
                          self.FORCES.replace("START", start).replace("GOAL", goal))
        self.ramrod("check", path, "--strict")
        return self.watch(path)[0]["Walker"]

    def test_orders_that_name_a_direction(self):
        track = self.walk("""
            board: 20" x 20"
            each turn { for u in units { choose way for u.side {
              up: u.at = advance(u, along(u, north, 2"), 2")
              across: u.at = advance(u, along(u, east, 2"), 2")
              back: u.at = advance(u, along(u, south, 2"), 2")
              wait: {}
            } } }""", '(2", 2")', '(6", 8")')
        self.assertEqual(track[-2:], [(6, 8)] * 2)

    def test_rules_that_choose_no_moves_draw_a_warning(self):
        path = self.write("drift.rules", 'scenario "Drift"\neach turn { for u in units { u.at = along(u, north, 1") } }' +
                          self.FORCES.replace("START", '(2", 2")').replace("GOAL", '(6", 8")'))
        self.assertIn("never let a side choose where a unit goes", self.ramrod("check", path).stderr)

    def test_a_unit_that_holds_takes_a_shot_that_may_drive_it_back(self):
        shot = "choose target for u.side from u.enemies { fire(u, target) }"
        for order in ["may " + shot, f"choose order for u.side {{ shoot: {shot}; march: march(u) }}"]:
            for recoil, shots in [('u.at = retreat(u, target, 1")', 3),
                                  ('let spot = away(u, target, 1"); go(u, spot)', 3),
                                  ('u.at = advance(u, target, 1")', 0)]:
                with self.subTest(order=order, recoil=recoil):
                    path = self.write("recoil.rules", f"""
                        scenario "Recoil"
                        turns: 3
                        side Blue {{ unit Gun {{ at: (9", 9") }} }}
                        side Red {{ unit Mark {{ at: (9", 29") }} }}
                        procedure go(u: unit, spot: point) {{ u.at = spot }}
                        procedure march(u: unit) {{ choose spot for u.side from moves(u, 6") {{ go(u, spot) }} }}
                        procedure fire(u: unit, target: unit) {{ say "Bang"; if d6 is 1 {{ {recoil} }} }}
                        each turn {{ for u in Blue.units {{ march(u); {order} }} }}
                        plan "Stand" for Blue {{ Gun: hold }}
                        """)
                    report = self.ramrod_json("play", path)["report"]
                    self.assertEqual(sum("Bang" in line["text"] for line in report), shots)

    def test_ships_on_hexes_turn_and_then_go_ahead(self):
        path = self.write("sail.rules", """
            scenario "Sail"
            grid { hexes: 1" }
            board: 12 hexes x 10 hexes
            turns: 8
            troop Ship {}
            side Blue { unit Hope: Ship { at: cell(2, 8), facing: north } }
            procedure go_ahead(ship: unit, steps: number) {
              let spot = along(ship, ship.facing, steps * 1 hex)
              need can_move(ship, spot, steps * 1 hex)
              ship.at = spot
            }
            each turn { for ship in units {
              choose heading for ship.side from facings(ship, 60°) { face(ship, heading) }
              choose steps for ship.side from 0 to 3 { go_ahead(ship, steps) }
            } }
            plan "Home" for Blue { Hope: advance to cell(9, 3) }
            victory { "Home": Blue scores 1 if Hope.at is cell(9, 3) }
            """)
        self.assertEqual(self.ramrod_json("play", path)["result"], "Blue")
