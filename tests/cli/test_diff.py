"""ramrod diff, on the samples and on small rule sets whose odds are worked out by hand."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import time

import test_sim
from harness import RAMROD, RULES, SAMPLES, RamrodTest, environment

BASE = """
rules "Base"
kind formation: line, column
weapon Musket { close: up to 4", long: up to 12" }
unit { weapon: Musket, formation: line, pace: 6", hits: 0, hidden: no }
troop Foot {}
troop Guards: Foot { has "Steady" }
troop Horse { pace: 12" }
setting bonus: 1
## They aim low.
special "Steady" { modify shoot.fire + bonus if band is close }
procedure shoot(firer: unit, target: unit, range: length = distance(firer, target)) {
  let band = band(firer.weapon, range)
  need "In range": band is not none
  roll fire = d6 { "Hidden": -1 if target.hidden }
  if fire >= 4 { target.hits += 1; result hit }
  result miss
}
table nerve(troops: unit) on d6 {
  1: { remove troops; result routs }
  2+: result stands
}
"""


class DiffTest(RamrodTest):
    def edit(self, *pairs, base=BASE):
        self.write("old.rules", base)
        for old, new in pairs:
            self.assertIn(old, base)
            base = base.replace(old, new)
        self.write("new.rules", base)

    def report(self, *pairs, base=BASE, options=()):
        self.edit(*pairs, base=base)
        return self.ramrod_json("diff", "old.rules", "new.rules", *options, status=1)

    def survey(self, report, procedure):
        return next(each for each in report["procedures"] if each["procedure"] == procedure)

    def assert_odds(self, report, situation, result, old, new):
        row = next(row for row in report["odds"] if row["situation"] == situation and row["result"] == result)
        self.assertAlmostEqual(row["old"], old)
        self.assertAlmostEqual(row["new"], new)

    def words(self, *words, status=1):
        return " ".join(self.ramrod(*words, "--full", status=status).stdout.split())


class Samples(DiffTest):
    def test_wet_powder_has_five_changes(self):
        report = self.ramrod_json("diff", SAMPLES / "musketry.rules", "--with", "wet-powder", status=1)
        muskets = ["Redcoats", "Regulars", "Rocketeers"]
        self.assertEqual([(each["kind"], each["path"], each["troops"]) for each in report["changes"]],
                         [("changed", "Musket.long", muskets), ("changed", 'volley.fire."Target in cover"', []),
                          ("changed", "rockets.3", []), ("removed", "Buck and Ball", ["Regulars"]),
                          ("added", "Rain", muskets)])
        first = report["changes"][0]
        self.assertEqual((first["old"], first["new"], first["old_at"]["line"], first["new_at"]["line"]),
                         ('up to 12"', 'up to 9"', 7, 3))
        self.assertEqual([each["coverage"] for each in report["procedures"]], ["all", "all"])
        # No loss takes 4 or less: on 2d6 + 1 before, and on 2d6 - 1 now.
        self.assert_odds(report, {"firer": "Regulars", "target": "Redcoats", "range": "4in"}, 0, 3 / 36, 10 / 36)
        self.assert_odds(report, {"firer": "Redcoats", "target": "Redcoats", "range": "12in"}, "not allowed", 0, 1)
        self.assert_odds(report, dict.fromkeys(["battery", "target", "friend"], "Redcoats"), "stray", 2 / 36, 0)

    def test_a_shift_names_its_situation_and_its_cause(self):
        self.write("plain.rules", 'variant "Plain shot" of "musketry"\nremove special "Buck and Ball"\n')
        shutil.copy(SAMPLES / "musketry.rules", self.folder)
        said = self.words("diff", "musketry.rules", "plain.rules")
        self.assertRegex(said, r'volley, firer Regulars, [^:]*range up to 4": mean losses 1.67 -> 1.33 \(Buck and Ball removed\)')
        self.assertIn("ramrod odds plain.rules volley firer=Regulars target=Redcoats range=4in", said)

    def test_the_american_war_reads_like_its_summary_of_changes(self):
        said = self.words("diff", RULES / "one-hour.rules", RULES / "one-hour-awi.rules")
        for fact in [r"1\. Added the rule", r'Removed the special "In square"', r'Riflemen[^:]*up to 18"[^:]*: now allowed',
                     r"Infantry[^:]*: now allowed, with mean \S+ 3\.50", r"Skirmishers[^:]*: now allowed, with mean \S+ 1\.67",
                     r"charge, attacker Infantry[^:]*: now allowed"]:
            self.assertRegex(said, fact)


class TheOdds(DiffTest):
    def test_a_statement_is_blamed_only_where_it_matters(self):
        base = BASE.replace("target.hits += 1; result hit", "result wound(target)") + """
            procedure wound(victim: unit) { victim.hits += 1; if victim.hits >= 2 { result dead }; result hit }
            """
        report = self.report(("hits >= 2", "hits >= 3"), ("-1 if", "-2 if"), ('up to 12"', 'up to 10"'), base=base)
        causes = {" ".join(sorted(set(shift["situation"]) - {"firer", "target"})) + " " + shift["kind"]:
                  [report["changes"][i]["path"] for i in shift["causes"]] for shift in self.survey(report, "shoot")["shifts"]}
        self.assertEqual(causes["range no longer allowed"], ["Musket.long"])
        self.assertEqual(causes["range target.hidden shifted"], ["shoot.fire.Hidden"])
        self.assertEqual(causes["range target.hits shifted"], ["wound"])

    def test_units_are_placed_where_the_rules_measure(self):
        base = """
            scenario "Woods"
            board: 48" x 48"
            terrain wood
            area Copse: wood { at: (30", 30"), radius: 2" }
            troop Foot { base: 2" x 1" }
            side Blue { unit A: Foot { at: (2", 2") } }
            side Red { unit B: Foot { at: (2", 40") } }
            procedure shoot(firer: unit, target: unit) {
              need distance(firer, target) <= 8"
              roll fire = d6 { "Trees": -1 if target is in wood }
              result fire >= 4
            }
            """
        for edit, when in [(("-1 if", "-2 if"), ["target in Copse"]), (('<= 8"', '<= 9"'), ['over 8" up to 9" apart'])]:
            survey = self.survey(self.report(edit, base=base), "shoot")
            self.assertEqual((survey["coverage"], [shift["when"] for shift in survey["shifts"]]), ("sampled", [when]))
            self.run_program("sh", "-c", survey["shifts"][0]["commands"]["new"])

    def test_a_set_is_tried_two_at_a_time(self):
        base = BASE + "procedure storm(crowd: set of unit) { roll push = d6; result push + count(u in crowd where u is Horse) >= 6 }\n"
        report = self.report(("+ count", "+ 2 * count"), base=base)
        self.assertEqual(self.survey(report, "storm")["coverage"], "sampled")
        row = next(row for row in report["odds"] if row["result"] == "yes")
        self.assertEqual((sorted(row["situation"]["crowd"].split(",")), round(6 * row["old"]), round(6 * row["new"])),
                         (["Foot", "Horse"], 2, 3))
        self.run_program("sh", "-c", self.survey(report, "storm")["shifts"][0]["commands"]["old"])

    def surveys_of(self, head, cases):
        """Each case is a procedure's body, with {old|new} where the versions differ. Gives the survey of each."""
        for name, choice in (("old", r"\1"), ("new", r"\2")):
            bodies = [re.sub(r"\{([^{}|]*)\|([^{}|]*)\}", choice, case) for case in cases]
            self.write(f"{name}.rules", f'rules "Cases"\n{head}\n' + "".join(f"procedure p{i}{body}\n" for i, body in enumerate(bodies)))
        report = self.ramrod_json("diff", "old.rules", "new.rules", status=1)
        return [self.survey(report, f"p{i}") for i in range(len(cases))]

    def test_state_that_is_not_varied_is_never_called_all_tried(self):
        conditions = ["u is v", "not (u is not v)", "u is in [v]", "count([u, v]) is 1", "u.removed", "u.departed", "u.in_reserve",
                      "not u.in_play", "u.facing is south", "u.base is not none", "u.group is not none", "starting(u.hidden)",
                      "count(u.side.departed) > 0"]
        cases = [f"(u: unit, v: unit) = if {condition} then {{1|2}} else 0" for condition in conditions]
        cases.append("(u: unit = none) = if u is none then {1|2} else 0")
        for case, survey in zip(cases, self.surveys_of("unit { hidden: no }\ntroop Foot {}", cases)):
            with self.subTest(case):
                self.assertEqual(survey["coverage"], "sampled")

    def test_one_unit_is_tried_in_two_parts_and_a_number_below_nought(self):
        same, negative, removal = self.surveys_of("troop Foot {}", [
            "(u: unit, v: unit) = if u is v then {1|2} else 0", "(n: number) = if n < 0 then {1|2} else 0",
            "(u: unit) { if d6 > {1|2} { remove u } }"])
        self.assertEqual(same["shifts"][0]["situation"], {"u": "Foot", "v": "u"})
        self.assertEqual(self.ramrod_json(*shlex.split(same["shifts"][0]["commands"]["new"])[1:])["mean"], 2)
        self.assertEqual(negative["shifts"][0]["situation"], {"n": "-1"})
        self.assertEqual(removal["coverage"], "all")

    def test_both_sides_of_a_threshold_behind_a_limit_or_arithmetic(self):
        # Each with a value for which the versions differ, if there is only one.
        cases = {"let x = u.n { at most {50|51} }; result x": None, "let x = u.n { at least {50|49} }; result x > 49": None,
                 "result min(u.n, {50|51})": None, "result max(u.n - {50|51}, 0)": None, "u.m = min(u.m + 1, {50|51})": None,
                 'result r * 2 > {30|31}"': None, 'result r * 2 >= {30|29}"': None, 'result r + 1" > {30|30.1}"': None,
                 'result (r / 1" rounded up) > {50|51}': None, 'result (r / 1" rounded down) > {50|51}': None,
                 "result u.n * 3 > {101|102}": "34", "result u.n * {3|4} > 100": None, "result 200 - u.n < {60|61}": "140",
                 "result -u.n < -{60|61}": "61", "result abs(u.n - 100) > {20|21}": None,
                 "result (u.n / 7 rounded down) is {9|10}+": None, "result u.n + u.big > {500|501}": None,
                 "result u.big <= {30|31}% of starting(u.big)": None, "result u.n <= {39|40}% of starting(u.n)": "2",
                 "result percent(u.big, starting(u.big)) < {30|31}": None, "u.m += 10; result u.m > {70|71}": "61",
                 "result if u.n * 3 > 100 then {1|2} else 0": None}
        surveys = self.surveys_of("unit { n: 5, m: 0, big: 200 }\ntroop Foot {}", [f"(u: unit, r: length) {{ {case} }}" for case in cases])
        for (case, value), survey in zip(cases.items(), surveys):
            with self.subTest(case):
                self.assertGreater(survey["differing"], 0)
                if value is not None:
                    self.assertIn(value, survey["shifts"][0]["situation"].values())


class TheBattle(DiffTest):
    SCENARIO = """
        scenario "Toss"
        turns: 1
        game { throw: 0 }
        side Blue { unit A }
        side Red { unit B }
        each turn { throw = d6 }
        victory { "High": Blue wins if throw > 3; "Low": Red wins if throw <= 3 }
        """

    def test_a_shift_and_its_interval(self):
        report = self.report(("3", "2"), base=self.SCENARIO, options=["--games", 3000, "--seed", 5])
        blue, red = report["battle"]["outcomes"]
        self.assertTrue(blue["low"] < 1 / 6 < blue["high"] and blue["high"] - blue["low"] < 0.03, blue)
        self.assertEqual((blue["result"], blue["within_noise"], red["shift"]), ("Blue", False, -blue["shift"]))
        alone = self.ramrod_json("sim", "new.rules", "--games", 3000, "--seed", 5)
        self.assertAlmostEqual(blue["new"], alone["outcomes"][0]["p"])

    def test_ctrl_c_gives_the_games_so_far(self):
        self.edit(("3", "2"), base=self.SCENARIO)
        words = ["diff", "old.rules", "new.rules", "--games"]
        with subprocess.Popen([RAMROD, *words, str(10**9), "--json"], cwd=self.folder, env=environment(),
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as diff:
            self.addCleanup(diff.kill)
            while diff.poll() is None and not test_sim.catches_interrupt(diff.pid):
                time.sleep(0.05)
            time.sleep(0.2)
            diff.send_signal(signal.SIGINT)
            report = json.loads(diff.communicate(timeout=30)[0])
        self.assertEqual(diff.returncode, 1)
        self.assertEqual(report, self.ramrod_json(*words, report["battle"]["games"], status=1))


class Output(DiffTest):
    def test_an_authors_text_stays_text(self):
        self.edit(("Steady", "<script>a*b*`c`"), ("aim low", "aim <b>high</b>"))
        self.ramrod("diff", "old.rules", "new.rules", "--full", "-o", "errata.html", status=1)
        page = (self.folder / "errata.html").read_text()
        self.assertIn("&lt;script&gt;a*b*", page)
        self.assertNotIn("<b>high", page)
        sheet = self.ramrod("diff", "old.rules", "new.rules", "--full", "--format", "markdown", status=1).stdout
        self.assertIn(r"\<script\>a\*b\*\`c\`", sheet)
        self.assertIn("Now: `` <script>a*b*`c` ``", sheet)

    def test_trouble_says_which_version(self):
        self.edit(("troop Foot {}", "troop Foot { pase: 1 }"))
        self.assertNotIn("old version", self.assert_refused("the new version, new.rules,", "diff", "old.rules", "new.rules"))
        self.assert_refused("the old version, gone.rules,", "diff", "gone.rules", "old.rules")
        self.assert_refused("takes two versions", "diff", "old.rules")
        self.assert_refused("--format is", "diff", "old.rules", "old.rules", "--format", "pdf")


class Git(DiffTest):
    def git(self, *words, **options):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return self.run_program("git", *settings, *words, env={"GIT_CONFIG_GLOBAL": str(self.folder / "no-settings")}, **options).stdout

    def setUp(self):
        super().setUp()
        self.write("club/base.rules", BASE)
        self.write("club/house.rules", 'variant "House" of "base"\nchange troop Horse { pace: 10" }\n')
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "First")
        self.write("club/base.rules", BASE.replace("bonus: 1", "bonus: 2"))

    def test_a_change_in_the_base_shows_in_an_untouched_variant(self):
        before = self.git("status", "--porcelain"), self.git("diff")
        for old, new, folder in [("HEAD:club/house.rules", "club/house.rules", "."), ("HEAD:house.rules", "house.rules", "club"),
                                 ("HEAD:club/house.rules", "house.rules", "club"), (":./house.rules", "house.rules", "club")]:
            with self.subTest(old):
                report = self.ramrod_json("diff", old, new, status=1, cwd=self.folder / folder)
                self.assertEqual([each["path"] for each in report["changes"]], ["bonus"])
        self.assertEqual((self.git("status", "--porcelain"), self.git("diff")), before)

    def test_the_old_figure_can_be_reproduced(self):
        self.write("new-idea.rules", 'variant "Idea" of "club/base"\nchange shoot.fire = d8\n')
        report = self.ramrod_json("diff", "HEAD:club/base.rules", "club/base.rules", "--with", "new-idea", status=1)
        command = report["procedures"][0]["shifts"][0]["commands"]["old"]
        outcomes = json.loads(self.run_program("sh", "-c", command + " --json --exact").stdout)["outcomes"]
        self.assertIn({"result": "hit", "p": 0.75, "exact": "3/4"}, outcomes)

    def test_what_git_lacks(self):
        said = self.assert_refused('no revision called "v9"', "diff", "v9:club/base.rules", "club/base.rules")
        self.assertIn("the old version", said)
        self.write("club/later.rules", BASE)
        self.assert_refused("the new version, HEAD:club/later.rules", "diff", "club/base.rules", "HEAD:club/later.rules")

    def test_as_a_driver_it_never_stops_git(self):
        self.write(".gitattributes", "*.rules diff=ramrod\n")
        self.write("club/aaa.rules", BASE)
        self.git("add", "club/aaa.rules")
        self.write("club/house.rules", 'variant "House" of "base"\nchange troop Hoarse { pace: 9" }\n')
        said = self.git("-c", "diff.ramrod.command=ramrod diff --full", "diff", "HEAD")
        for words in ["club/aaa.rules is new", 'Changed the setting "bonus"', "club/house.rules cannot be compared"]:
            self.assertIn(words, said)

    def test_as_a_difftool_it_finds_the_imports(self):
        self.git("commit", "-qam", "Second")
        self.write("club/house.rules", 'variant "House" of "base"\nchange troop Horse { pace: 9" }\n')
        self.git("commit", "-qam", "Third")
        tool = 'difftool.ramrod.cmd=ramrod diff --full --as "$MERGED" "$LOCAL" "$REMOTE"'
        for words in [("-c", tool, "difftool", "-t", "ramrod"), ("difftool", "-x", "ramrod diff --full")]:
            self.assertIn("Horse.pace", self.git(*words, "-y", "HEAD~1", "HEAD"))
