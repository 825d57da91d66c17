"""The errata for players, the orders that count, tested causes, and git as a driver."""

import re
import shutil

from harness import DATA, EXAMPLES, RULES
from test_diff import BASE, DiffTest

CASES = DATA / "errata" / "cases"


class ErrataTest(DiffTest):
    def page(self, *words, most_lines=50):
        """Gives the page with its lines unwrapped."""
        lines = self.ramrod("diff", *words, status=1).stdout.splitlines()
        self.assertLessEqual(len(lines), most_lines)
        self.assertLessEqual(max(map(len, lines[2:])), 100)
        body = " ".join(" ".join(lines[2:]).split())
        self.assertNotRegex(body, r"\.rules|[{}_]|[a-z]\.[a-z]| -> ")
        return body

    def assert_says(self, text, *facts):
        for fact in facts:
            self.assertRegex(text, fact)

    def case(self, old, new):
        return self.ramrod_json("diff", CASES / f"{old}.rules", CASES / f"{new}.rules", status=1)

    def causes(self, report, shift):
        return [report["changes"][place]["path"] for place in shift["causes"]]


class ForPlayers(ErrataTest):
    def test_a_new_row_of_a_chart_names_each_column_by_its_heading(self):
        old = self.write("old.rules", """rules Old
            kind arm: foot, horse, camels, guns
            chart loss(loser: arm, winner: arm) {
              |        | horse, camels | all others |
              | others | 2             | 1          |
            }""")
        new = self.write("new.rules", 'variant New of "old"\nadd to chart loss { | guns | 4 | 3 | }')
        self.assert_says(self.page(old, new), "guns now gives 4 with horse or camels and 3 with any other")

    def test_the_american_war_has_every_difference_that_its_source_lists(self):
        self.assert_says(self.page(RULES / "one-hour.rules", RULES / "one-hour-awi.rules", most_lines=60),
                         r"infantry, Loyalist militia included, may charge Patriot infantry and skirmishers",
                         r"So may the skirmishers of an Indian or Indian/Loyalist army", r"melee of Infantry is now D6\.",
                         r"melee of Skirmishers is now D6 ?− ?2", r'Riflemen \(like Skirmishers\): range 18"',
                         r"One unit of a Patriot army's skirmishers may have rifles",
                         r"Patriots who survive a charge by infantry retreat.* a hilltop, a town or a fortification",
                         r"Indians retreat just as cavalry do", r"“In square” no longer applies",
                         r'base of Artillery is now 2" × 2", not 4" × 2"',
                         r"Infantry/Artillery/Skirmishers/Cavalry on 1: 4/1/0/1; 2: 3/1/2/0; 3: 4/0/1/1; 4: 4/1/0/1; 5: 4/1/1/0; 6: 4/0/1/1",
                         r"Loyalist militia\. On 1–3: 3/0/3/0; 4–6: 4/0/2/0", r"1–6: 0/0/6/0",
                         r"1: 3/1/1/1; 2: 3/1/2/0; 3: 3/0/2/1; 4: 4/1/0/1; 5: 4/1/1/0; 6: 4/0/1/1",
                         r"face an Indian or Indian/Loyalist army\. On 1–3: 3/0/3/0; 4–6: 4/0/2/0")

    def test_a_dozen_house_rules_fit_on_a_page(self):
        page = self.page("war-of-1812", DATA / "errata" / "club-night.rules")
        self.assertEqual(re.findall(r"(?<= )(\d+)\. [A-Z“]", page.split("Troops and weapons")[1])[-1], "12")
        self.assert_says(page, r"^What matters most(.*?\(no\. \d+\)){3}", r'Musket long range is now 9", not 12"\. Our table is small',
                         r'pace of Cavalry is now 10", not 12"', r"morale of Veteran is now 2, not 1", r"60° \(was 90°\)",
                         r"Firing .*“Target in woods”.* −2 \(was −1\)", r"“Smoke” now applies to the fire roll.*: −1",
                         r"“Figures per roll” in “shoot” is now 5, not 6", r"“Buck and Ball” now says: .*\+2 \(was \+1\)",
                         r"score 10–11 with muskets 25–32 now gives 3, not 4; score 10–11 with muskets 33\+ now gives 4, not 5\.",
                         r"“Ammunition Problems” no longer applies to .*Regulars", r"Melee .*“Stronger”.* no longer applies",
                         r"Morale .*New rule, “Nervous militia”: .*−1")

    def test_a_removal_has_its_reason(self):
        for options in ([], ["--full"]):
            said = self.ramrod("diff", "war-of-1812", CASES / "remove-prose.rules", "--effort", 0, *options, status=1).stdout
            self.assertIn("We never remembered the ammunition rule, so it is gone.", " ".join(said.split()))

    def test_veterans_are_told_by_who_wins_the_fight(self):
        # 2D6 beats 2D6 in 575 throws of 1,296 and ties in 146, and is one short in 140: so 721 with +1, and 861 with +2.
        self.assertRegex(self.page("war-of-1812", CASES / "veterans.rules"),
                         r"“fight”, for Veteran Infantry against Infantry: the attacker is the victor 66% of the time, not 56%")

    def test_only_those_who_can_act_are_quoted(self):
        page = self.page("major-dundee", "major-dundee-dice-cannon")
        self.assert_says(page, r"In “fire cannon”, for (?!Infantry|Cavalry)", r"1\. “Fire cannon” now goes like this")

    def test_a_named_value(self):
        self.edit(("crew = 4", "crew = 5"), base=BASE + "let crew = 4\n")
        self.assertIn("“Crew” is now 5, not 4.", self.page("old.rules", "new.rules"))

    def test_an_authors_text_stays_text(self):
        self.edit(("aim low", "aim <b>*high*</b>"), ("+ bonus", "+2"))
        self.assertIn("aim &lt;b&gt;*high*", self.ramrod("diff", "old.rules", "new.rules", "--format", "html", status=1).stdout)
        self.assertIn(r"aim \<b\>\*high\*", self.ramrod("diff", "old.rules", "new.rules", "--format", "markdown", status=1).stdout)


class FromPlay(ErrataTest):
    SCENARIO = """
        scenario "Range"
        turns: 4
        unit { hits: 0, skill: 0 }
        troop Foot {}
        troop Guns { skill: 1 }
        troop Ghosts { skill: 2 }
        side Blue { unit A: Foot }
        side Red { unit B: Guns }
        procedure shoot(firer: unit, target: unit) {
          roll fire = d6 { "Skill": + firer.skill }
          if fire >= 6 { target.hits += 1 }
        }
        each turn {
          shoot(first(Blue.units), first(Red.units))
          if turn is 1 { shoot(first(Red.units), first(Blue.units)) }
        }
        victory { "Hits": each side scores sum(u.hits for u in side.enemies) }
        """

    def test_effects_are_weighted_by_how_often_they_arise(self):
        report = self.report(("Foot {}", "Foot { skill: 1 }"), ("Guns { skill: 1", "Guns { skill: 3"),
                             ("Ghosts { skill: 2", "Ghosts { skill: 5"), base=self.SCENARIO)
        self.assertEqual([(each["title"], round(6 * each["old"], 6), round(6 * each["new"], 6), round(each["per_battle"]))
                          for each in report["effects"]], [("The skill of Foot", 1, 2, 4), ("The skill of Guns", 2, 4, 1)])

    def test_each_change_has_its_share_of_the_wins(self):
        base = """
            scenario "Toss"
            turns: 1
            game { throw: 0 }
            setting edge: 0
            setting cap: 20
            setting mark: 3
            side Blue { unit A }
            side Red { unit B }
            each turn { throw = min(d6 + edge, cap) }
            victory { "High": Blue wins if throw > mark; "Low": Red wins if throw <= mark }
            """
        report = self.report(("edge: 0", "edge: 2"), ("cap: 20", "cap: 30"), ("mark: 3", "mark: 4"), base=base, options=["--games", 4000])
        shares = {share["title"]: share["outcomes"][0] for share in report["battle"]["shares"]}
        for title, shift in [("“Edge”", 2 / 6), ("“Cap”", 0), ("“Mark”", -1 / 6)]:
            share = shares[title]
            self.assertTrue(abs(share["shift"] - shift) < 0.025 and share["low"] <= share["shift"] <= share["high"], share)
            self.assertEqual(share["within_noise"], shift == 0)
        self.assertRegex(self.page("old.rules", "new.rules", "--games", 4000), r"What matters most.* “Edge” \(no\. 1\)\. By this alone")

    def test_a_battle_of_real_size(self):
        page = self.page(EXAMPLES / "lundys-lane.rules", "--with", CASES / "canister.rules")
        self.assertRegex(page, r"“Canister” \(no\. 1\)\. In “(shoot|fire on)”.* battles?: on average it adds")


class Order(ErrataTest):
    def test_members(self):
        self.assertEqual([each["what"] for each in self.case("area-order-old", "area-order-new")["changes"]], ["order of areas"])
        self.assertEqual(sorted(each["what"] for each in self.case("member-order", "member-order-swapped")["changes"]),
                         ["order of areas", "order of bands", "order of members", "order of troops"])
        self.assert_odds(self.case("kind-order-old", "kind-order-new"), {}, "hit", 4 / 6, 2 / 6)

    def test_triggers_and_renames_that_reorder_them(self):
        for old, new, kinds, means in [("trigger-order", "trigger-order-swapped", ["changed"], (8, 9)),
                                       ("rename-order", "rename-order-renamed", ["renamed", "changed"], (9, 8)),
                                       ("trigger-rename-old", "trigger-rename-new", ["renamed", "changed"], (6, 4))]:
            with self.subTest(old):
                report = self.case(old, new)
                self.assertEqual([each["kind"] for each in report["changes"]], kinds)
                mean = report["procedures"][0]["shifts"][0]["figures"][0]["mean"]
                self.assertEqual((round(mean["old"], 9), round(mean["new"], 9)), means)
                self.assertEqual(len(report["effects"]), 1)

    def test_what_a_seed_or_a_derived_troop_can_tell_apart(self):
        base = BASE + """
            die lucky: 1, 2, 4
            deck fate: calm, storm
            procedure worth(u: unit) { on u.troop { Guards: result 2; Foot: result 1 } else { result 0 } }
            """
        for edit in [("1, 2, 4", "4, 2, 1"), ("calm, storm", "storm, calm"), ("Guards: result 2; Foot: result 1", "Foot: result 1; Guards: result 2")]:
            with self.subTest(edit):
                self.assertEqual(len(self.report(edit, base=base, options=["--effort", 0])["changes"]), 1)

    def test_what_play_cannot_observe_or_held_already_is_no_change(self):
        self.ramrod("diff", CASES / "roster-round-trip.rules", CASES / "roster-round-trip-stated.rules")
        self.edit(("line, column", "column, line"), ('close: up to 4", long: up to 12"', 'long: up to 12", close: up to 4"'),
                  ("troop Foot {}", 'troop Foot { pace: 6", weapon: Musket }'), ('Horse { pace: 12" }', 'Horse { pace: 12", has no "Steady" }'))
        self.assertIn("No change.", self.ramrod("diff", "old.rules", "new.rules").stdout)


class Causes(ErrataTest):
    def test_a_bonus_that_a_cap_swallows_is_not_blamed(self):
        report = self.case("capped-cause-old", "capped-cause-new")
        self.assert_odds(report, {"firer": "Foot"}, "hit", 2 / 6, 1 / 6)
        self.assertEqual([path.split(".")[0] for path in self.causes(report, report["procedures"][0]["shifts"][0])], ["Smoke"])
        self.assertEqual([each["title"] for each in report["effects"]], ["“Smoke”"])

    def test_a_row_is_not_blamed_for_a_column_that_stayed(self):
        report = self.ramrod_json("diff", "war-of-1812", CASES / "canister.rules", status=1)
        shifts = [shift for shift in self.survey(report, "volley")["shifts"] if int(shift["situation"]["muskets"]) <= 24]
        self.assertTrue(shifts)
        for shift in shifts:
            self.assertEqual(self.causes(report, shift), ["volley.fire.Canister"])


class Driver(ErrataTest):
    def git(self, *words, **options):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "diff.ramrod.command=ramrod diff"]
        options.setdefault("cwd", self.folder / "repo")
        done = self.run_program("git", *settings, *words, env={"GIT_CONFIG_GLOBAL": str(self.folder / "no-settings")}, **options)
        return " ".join(done.stdout.split())

    def setUp(self):
        super().setUp()
        self.write("repo/.gitattributes", "*.rules diff=ramrod\n")
        self.write("repo/sub/base.rules", 'rules "Base"\nuse "part"\nunit { skill: 0 }\n')
        self.write("repo/sub/part.rules", 'rules "Part"\nprocedure aim(firer: unit) = firer.skill + 1\n')
        self.write("repo/sub/house.rules", 'variant "House" of "base"\nprocedure bonus(n: number) = n + 1\n')
        for path in ("repo/-dash.rules", "outside/alone.rules"):
            self.write(path, 'rules "Alone"\nprocedure bonus(n: number) = n + 1\n')
        (self.folder / "repo/linked").symlink_to("../outside")
        self.git("init", "-q")
        self.commit()

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "More")

    def raise_to(self, number, *names):
        for name in names:
            path = self.folder / "repo" / name
            path.write_text(re.sub(r"\+ \d", f"+ {number}", path.read_text()))

    def test_a_revision_never_falls_back_on_todays_file(self):
        shutil.copy(RULES / "one-hour.rules", self.folder / "repo")
        for path in ("../outside/alone.rules", "linked/alone.rules", "one-hour.rules"):
            self.assertIn("cannot find", self.ramrod("diff", f"HEAD:{path}", path, status=2, cwd=self.folder / "repo").stderr)

    def test_a_chapter_a_dash_and_a_relative_path(self):
        self.raise_to(2, "sub/part.rules", "sub/house.rules", "-dash.rules")
        self.assertIn("“Aim” is now", self.git("diff", "sub/part.rules"))
        self.assertIn("“Bonus” is now", self.git("diff", "--", "./-dash.rules"))
        self.assertIn("“Bonus” is now", self.git("diff", "--relative", "house.rules", cwd=self.folder / "repo/sub"))

    def test_each_side_has_the_imports_of_its_own_revision(self):
        self.raise_to(2, "sub/part.rules", "sub/house.rules")
        self.commit()
        self.raise_to(7, "sub/part.rules", "sub/house.rules")
        said = self.git("diff", "HEAD~1", "HEAD", "--", "sub/house.rules")
        self.assertRegex(said, r"“Aim” is now [^.]*2, not [^.]*1\.")
        self.assertNotIn("work tree", said)

    def test_it_says_when_the_revision_cannot_be_told(self):
        self.raise_to(2, "sub/part.rules")
        self.commit()
        self.raise_to(2, "sub/house.rules")
        said = self.git("diff", "sub/house.rules")
        self.assertIn("imports from the work tree", said)
        self.assertNotIn("Aim", said)
