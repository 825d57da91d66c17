"""The pages, as Chromium shows and prints them."""

import re
from pathlib import Path

from browser import A4, LETTER, Browser
from harness import DATA, EXAMPLES, RULES, SAMPLES, RamrodTest

AWKWARD = DATA / "awkward-names.rules"
LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
QUICKLY = {"RAMROD_CC": "tcc"}
# In CSS pixels. The last is A4 less its margins.
DESKTOP, PHONE, PAPER = 1280, 360, 710

# Where the browser draws each unit, as shares of the table from its south-west corner.
DRAWN_UNITS = """
  const table = document.querySelector(".map rect.ink").getBoundingClientRect();
  [...document.querySelectorAll(".piece")].map((piece) => {
    if (getComputedStyle(piece).display === "none") return null;
    const place = piece.querySelector("use").getScreenCTM();
    return [(place.e - table.left) / table.width, (table.bottom - place.f) / table.height,
            (Math.round(Math.atan2(place.b, place.a) * 180 / Math.PI) + 360) % 360];
  })"""


class Pages(RamrodTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        cls.browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}])

    def tearDown(self):
        complaints, self.browser.complaints = self.browser.complaints, []
        self.assertEqual(complaints, [])

    def open(self, *words):
        page = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        self.ramrod(*words, "-o", page, env=QUICKLY)
        self.browser.open(page, DESKTOP)

    def text_of(self, selector):
        return self.browser.evaluate(f"[...document.querySelectorAll('{selector}')].map((each) => each.textContent)")

    def assert_well_laid_out(self):
        still = [{"name": "prefers-reduced-motion", "value": "reduce"}]
        for media, width in (("print", PAPER), ("screen", PHONE), ("screen", DESKTOP)):
            self.browser.call("Emulation.setEmulatedMedia", media=media, features=still)
            self.browser.resize(width)
            self.assertEqual(self.browser.evaluate(LAYOUT_FAULTS), [], f"at {width} pixels")
        self.browser.call("Emulation.setEmulatedMedia", media="", features=still)

    def assert_shows_last_position(self, game, width, depth):
        drawn = self.browser.evaluate("{" + DRAWN_UNITS + "}")
        self.assertEqual([place is not None for place in drawn],
                         [unit["presence"] == "in play" for unit in game["units"]])
        for unit, place, note in zip(game["units"], drawn, self.text_of(".forces li span")):
            if place is None:
                self.assertEqual(note, unit["presence"])
            else:
                self.assertAlmostEqual(place[0], unit["x"] / 25400 / width, delta=0.003)
                self.assertAlmostEqual(place[1], unit["y"] / 25400 / depth, delta=0.003)
                self.assertEqual(place[2], unit["facing"])

    def step(self):
        return int(self.browser.evaluate("document.getElementById('slider').value"))

    def test_no_scenario_has_clipped_or_overlapping_text(self):
        for scenario in [*sorted(EXAMPLES.glob("*.rules")), AWKWARD]:
            with self.subTest(scenario.name):
                self.open("print", scenario)
                self.assert_well_laid_out()

    def test_cards_have_no_clipped_or_overlapping_text(self):
        for scenario in (EXAMPLES / "lundys-lane.rules", AWKWARD):
            with self.subTest(scenario.name):
                self.open("print", scenario, "--cards")
                self.assert_well_laid_out()

    def test_longer_figures_still_fit_their_tables(self):
        self.open("print", RULES / "one-hour-awi.rules", "--units", "cm")
        self.assert_well_laid_out()
        self.open("sim", EXAMPLES / "lundys-lane.rules", "--games", 4)
        self.assert_well_laid_out()

    def test_the_layout_check_finds_faults(self):
        self.open("print", SAMPLES / "musketry.rules")
        self.browser.evaluate("document.querySelector('h1').style.cssText = 'translate: -60px 28px'")
        faults = self.browser.evaluate(LAYOUT_FAULTS)
        self.assertEqual({fault.split(":")[0] for fault in faults}, {"clipped", "overlapping"})

    def test_the_one_hour_sheet_fits_two_pages(self):
        self.open("print", RULES / "one-hour.rules")
        for paper in (A4, LETTER):
            facts = self.run_program("pdfinfo", self.write("sheet.pdf", self.browser.pdf(paper))).stdout
            self.assertIn(re.search(r"Pages: +(\d+)", facts)[1], ("1", "2"))

    def test_stepping_through_a_replay_ends_where_the_game_did(self):
        game = self.ramrod_json("play", EXAMPLES / "weehawken.rules", "--seed", 3, "--record", "duel.game", env=QUICKLY)
        self.open("replay", "duel.game")
        start = self.browser.evaluate("{" + DRAWN_UNITS + "}")
        self.assertAlmostEqual(start[0][0], 18 / 36, delta=0.003)
        for step in range(1, len(self.text_of("#log li"))):
            self.browser.press("ArrowRight")
            self.assertEqual(self.step(), step)
        self.assert_shows_last_position(game, 36, 36)
        self.assertIn(game["report"][-1]["text"], self.text_of("#log [aria-current]")[0])
        self.assertTrue(self.text_of("#log kbd"))
        self.browser.press("Home")
        self.assertEqual(self.browser.evaluate("{" + DRAWN_UNITS + "}"), start)

    def test_a_battle_with_reinforcements_and_its_controls(self):
        words = ("play", EXAMPLES / "lundys-lane.rules", "--seed", 2)
        game = self.ramrod_json(*words, env=QUICKLY)
        self.open(*words)
        self.assert_well_laid_out()
        for key, turn in (("PageDown", 1), ("PageDown", 2), ("PageDown", 3), ("PageUp", 2)):
            self.browser.press(key)
            self.assertEqual(self.text_of("#log [aria-current]"), [f"Turn {turn}"])

        before = self.step()
        self.browser.press(" ")
        self.assertEqual(self.text_of("#play"), ["Pause"])
        self.browser.evaluate(
            "new Promise((go) => new MutationObserver(go).observe(log, {attributes: true, subtree: true}))")
        self.browser.evaluate("document.getElementById('play').click()")
        self.assertEqual(self.text_of("#play"), ["Play"])
        self.assertGreater(self.step(), before)

        self.browser.evaluate("slider.value = slider.max; slider.dispatchEvent(new Event('input'))")
        self.assert_shows_last_position(game, 60, 48)

    def test_a_replay_with_no_table(self):
        self.write("brawl.rules", """
            scenario "Brawl"
            unit { hits: 0 }
            side Blue { unit Ann }
            side Red { unit Bob }
            each turn { for fighter in units { fighter.hits += d6 } }
            turns: 2
            """)
        self.open("play", "brawl.rules")
        self.browser.press("End")
        self.assertRegex(self.text_of("#unit-1")[0], r"Bob hits \d+")

    def test_awkward_names_stay_text(self):
        for command, selector in (("print", ".roster th"), ("play", ".forces b"), ("sim", "th")):
            with self.subTest(command):
                self.open(command, AWKWARD, *(["--games", 20] if command == "sim" else []))
                shown = "\n".join(self.text_of(selector))
                for name in ("<script>", "=1+1", "A & B's \"Own\"", "</script><img src=x onerror=alert(1)>"):
                    self.assertIn(name, shown)
                self.assertEqual(self.browser.evaluate("document.title"), '</title><i>Awkward</i> & "Co"')
                self.assertEqual(self.text_of("img, [onload]"), [])
                self.assertEqual(len(self.text_of("script")), 2 if command == "play" else 0)

    def test_the_odds_page(self):
        self.write("dice.rules", 'rules "Dice"\nprocedure throw() = 2d6\n')
        self.open("odds", "dice.rules", "throw", "--exact")
        self.assert_well_laid_out()
        self.assertEqual(self.text_of("tbody tr:nth-child(6) > *"), ["7", "", "16.7%", "58.3%", "1/6"])
        heights = self.browser.evaluate("[...document.querySelectorAll('.column')].map((bar) => bar.getBBox().height)")
        self.assertEqual([round(6 * height / max(heights)) for height in heights], [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])

    def test_the_page_of_a_sweep(self):
        self.write("toss.rules", """
            scenario "Toss"
            setting needs: 4
            game { thrown: 0 }
            side Blue { unit Ann }
            side Red { unit Bob }
            turns: 1
            procedure toss() { roll face = d6; thrown = face }
            each turn { toss() }
            rule "Frost" { modify toss.face -1 if turn is 9 }
            victory { "High": Blue wins if thrown >= needs; "Low": Red scores 1 }
            """)
        self.open("sim", "toss.rules", "--games", 100, "--sweep", "needs=1,4,7")
        self.assert_well_laid_out()
        rows = self.text_of("tbody tr")
        self.assertIn("100.0% 96.3–100.0%0.0% 0.0–3.7%", rows[0])
        self.assertEqual(["most even" in row for row in rows], [False, True, False])
        self.assertEqual(self.text_of(".idle li"), ["Frost (rule)"])
        dashes = self.browser.evaluate(
            "[...document.querySelectorAll('.plot polyline')].map((line) => getComputedStyle(line).strokeDasharray)")
        self.assertEqual(len(set(dashes)), 2)
