"""The engine in Chromium's workers, from a file, as the workshop uses it."""

import json
import tempfile
from pathlib import Path

from browser import Browser
from harness import EXAMPLES, RAMROD, RULES, RamrodTest

SCRIPTS = [RAMROD.parent / "web" / "engine.js", RAMROD.parent / "wasm32" / "client.js", Path(__file__).with_name("page.js")]
WEEHAWKEN = {"path": "/ramrod/examples/weehawken.rules"}
ROLL_OFF = {"rules": {"path": "/ramrod/rules/duel.rules"}, "procedure": "roll_off", "isExact": True, "formats": ["json"]}
RACE = """scenario "Race"
setting needs: 5
turns: 3
side Blue { unit Gun }
side Red { unit Wall }
each turn {
  roll shot = d6
  if shot >= needs { remove Wall }
}
victory {
  "Breach": Blue wins if count(Red.units) is 0
  "Held": Red scores 2
}
"""


class Workers(RamrodTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="ramrod-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.page = Path(folder.name) / "engine.html"
        cls.page.write_text("<!DOCTYPE html>" + "".join(f'<script src="{path.as_uri()}"></script>' for path in SCRIPTS))
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def in_page(self, script, **values):
        """Runs the body of an async function in a fresh page."""
        self.browser.open(self.page)
        answer = self.browser.evaluate(f"(async ({{{', '.join(values)}}}) => {{{script}}})({json.dumps(values)})")
        self.assertEqual(self.browser.complaints, [])
        return answer

    def test_calls_answer_as_the_command_line_does(self):
        self.write("lists/army.csv", "name,hits\nGarde à pied,3\n".encode("cp1252"))
        self.write("club.rules", 'scenario "Club"\nunit { hits: 0 }\nside Blue { units from "lists/army.csv" }\n')
        self.write("bad.rules", 'rules "Bad"\nprocedure p() { result “é” + nonesuch }\n')
        files = {str(path.relative_to(self.folder)): list(path.read_bytes()) for path in self.folder.rglob("*.*")}
        odds, sheet, checked, errata = self.in_page("""
            for (const path in files) files[path] = Uint8Array.from(files[path]);
            const version = (overlay) => ({ rules: { path: "race.rules" }, overlay: { "race.rules": overlay } });
            return Promise.all([
              engine.run("odds", odds),
              engine.run("print", { rules: { path: "club.rules" }, units: "as written", formats: ["csv"] }, { files }),
              engine.run("check", { paths: ["bad.rules"] }, { files }),
              engine.run("diff", { old: version(race), newer: version(race.replace("needs: 5", "needs: 4")), formats: ["text"] })]);
            """, odds=ROLL_OFF, files=files, race=RACE)
        self.assertEqual(odds["answers"], {"json": self.ramrod("odds", RULES / "duel.rules", "roll_off", "--exact", "--json").stdout})
        self.assertIn("Garde à pied", sheet["answers"].get("csv", sheet["report"]))
        self.assertEqual(checked["report"], self.ramrod("check", "bad.rules", status=2).stderr[:len(checked["report"])])
        self.assertEqual((checked["status"], checked["messages"][0]["place"]["line"]), ("failed", 2))
        self.assertEqual(errata["status"], "negative")
        self.assertIn("is now 4, not 5", errata["answers"]["text"])

    def test_a_request_that_does_not_fit_is_refused(self):
        misfits = {"nonesuch": 1, "seed": -1, "samples": "many", "effort": 2**40, "formats": ["pdf"], "arguments": "a=1"}
        reports = self.in_page("""
            const ask = async ([key, value]) => (await engine.run("odds", { ...odds, [key]: value })).report;
            return Promise.all(Object.entries(misfits).map(ask));""", odds=ROLL_OFF, misfits=misfits)
        for key, report in zip(misfits, reports):
            self.assertIn(f'"{key}" cannot be', report)

    def test_a_trap_a_hang_or_an_abort_costs_only_a_worker(self):
        trapped, aborted, hung, after = self.in_page("""
            const trapped = await engine.run("odds", odds, { files: { trap: "yes" } });
            const aborted = await engine.run("odds", odds, { files: { hang: "yes" }, signal: AbortSignal.timeout(50) });
            const everySecond = setInterval;
            window.setInterval = (tick) => everySecond(tick, 5);
            const hung = await engine.run("odds", odds, { files: { hang: "yes" } });
            window.setInterval = everySecond;
            return [trapped, aborted, hung, await engine.run("odds", odds)];""", odds=ROLL_OFF)
        self.assertIn("broke down", trapped["report"])
        self.assertIn("no progress", hung["report"])
        self.assertEqual([aborted["status"], after["status"]], ["cancelled", "done"])

    def test_typing_neither_queues_nor_restarts(self):
        statuses, workers = self.in_page("""
            const calls = [];
            for (let key = 0; key < 40; key++) {
              calls.push(engine.run("odds", odds, { topic: "odds", files: key < 39 ? { hang: "yes" } : {} }));
              await pause(5);
            }
            return [(await Promise.all(calls)).map((result) => result.status), seen.workers];""", odds=ROLL_OFF)
        self.assertEqual(statuses, ["cancelled"] * 39 + ["done"])
        self.assertLess(workers, 10)

    def test_edits_leave_memory_level(self):
        sizes, workers = self.in_page("""
            const sizes = [];
            for (let edit = 1; edit <= 200; edit++) {
              const files = { "a.rules": `rules "A"\\nprocedure p() { roll die = d6; result die + ${1000 + edit} }` };
              const result = await engine.run("odds", { rules: { path: "a.rules" }, procedure: "p", formats: ["json"] }, { files });
              if (!result.answers.json?.includes(1006 + edit)) throw new Error(JSON.stringify(result));
              if (edit % 100 === 0) sizes.push(seen.sizes);
            }
            return [sizes, seen.workers];""")
        self.assertEqual((sizes[0], workers), (sizes[1], 1))

    def test_sim_on_several_workers_is_one_run(self):
        self.write("race.rules", RACE)
        for request, words in (({"games": {"count": 5001, "seed": str(2**63 - 1), "jobs": 3}}, ["--games", 5001, "--seed", 2**63 - 1]),
                               ({"games": {"seed": 1}, "sweeps": ["needs=2..7"], "margin": 0.02}, ["--sweep", "needs=2..7", "--until", "2%"])):
            result = self.in_page('return engine.simulate({ rules: { path: "race.rules" }, formats: ["json"], ...request }, { files });',
                                  request=request, files={"race.rules": RACE})
            self.assertEqual(result["answers"], {"json": self.ramrod("sim", "race.rules", *words, "--json").stdout})

    def test_sim_fails_at_the_game_at_which_one_run_does(self):
        faulty = RACE.replace("each turn {", "each turn {\n  roll luck = d1000\n  let share = 1 / (luck - 1) rounded down")
        self.write("race.rules", faulty)
        result = self.in_page('return engine.simulate({ rules: { path: "race.rules" }, games: { count: 9000, seed: 1 } }, { files });',
                              files={"race.rules": faulty})
        self.assertIn("--game ", result["report"])
        self.assertEqual(result["report"], self.ramrod("sim", "race.rules", "--games", 9000, status=2).stderr)

    def test_a_stopped_sim_gives_the_first_games(self):
        result = self.in_page("""
            const stop = new AbortController();
            const onProgress = ({ done, total }) => done > 2000 && total === 1e9 && stop.abort();
            return engine.simulate({ rules, games: { count: 1e9, seed: 1 }, formats: ["json"] }, { signal: stop.signal, onProgress });
            """, rules=WEEHAWKEN)
        self.assertEqual(result["status"], "cancelled")
        report = json.loads(result["answers"]["json"])
        self.assertEqual(report, {**self.ramrod_json("sim", EXAMPLES / "weehawken.rules", "--games", report["games"]), "interrupted": True})

    def test_a_game_survives_the_loss_of_its_worker(self):
        plain, shaken = self.in_page("""
            async function play(isShaken) {
              const { game } = await engine.play({ rules, players: "human,search:20", hasSeed: true, seed: 7 });
              let entry;
              let shakes = 0;
              while (game.state === "goes on" || game.state === "asks") {
                if (isShaken && game.state === "asks" && shakes++ < 3) {
                  const stop = new AbortController();
                  const lost = game.step({ entry, formats: [] }, { signal: stop.signal });
                  await null;
                  stop.abort();
                  if ((await lost).status !== "cancelled") throw new Error("the step was not cancelled");
                }
                const result = await game.step({ entry, formats: ["json"] });
                if (result.status !== "done") throw new Error(result.report);
                entry = JSON.parse(result.answers.json).question?.options[0].entry;
              }
              return [game.state, game.record];
            }
            return [await play(false), await play(true)];""", rules=WEEHAWKEN)
        self.assertEqual(plain[1].split("\n"), shaken[1].split("\n"))
        self.assertEqual(plain[0], "ended")
        self.ramrod("replay", self.write("battle.game", plain[1].encode()))

    def test_the_computer_can_be_stopped_while_it_thinks(self):
        status, before, after, state = self.in_page("""
            const { game } = await engine.play({ rules, players: "search:200,tactics" });
            await game.step({ formats: [] });
            const before = game.record;
            const stop = new AbortController();
            const lost = game.step({ formats: [] }, { signal: stop.signal });
            await null;
            stop.abort();
            const { status } = await lost;
            while (game.state === "goes on" && (await game.step({ formats: [] })).status === "done");
            return [status, before, game.record, game.state];""", rules=WEEHAWKEN)
        self.assertEqual((status, state), ("cancelled", "ended"))
        self.assertTrue(after.startswith(before))
        self.ramrod("replay", self.write("battle.game", after.encode()))

    def test_the_language_server_survives_the_loss_of_its_worker(self):
        before, refusal, after, jobs = self.in_page("""
            const { channel, heard, send, ask } = languageClient();
            const uri = "file:///project/club.rules", files = { "base.rules": 'rules "Base"\\nsetting reach: 4\\n' };
            const messages = async () => {
              await ask("nonesuch", {});
              return heard.findLast((each) => each.params?.uri === uri).params.diagnostics.map((each) => each.message);
            };
            channel.setFiles(files);
            await ask("initialize", { capabilities: {} });
            send("initialized", {});
            send("textDocument/didOpen", { textDocument: { uri, languageId: "ramrod", version: 0, text } });
            const before = await messages();
            channel.setFiles({ trap: "yes" });
            const refusal = await ask("nonesuch", {});
            channel.setFiles(files);
            seen.jobs = 0;
            [..."each"].forEach((text, i) => {
              const at = { line: 2, character: 17 + i };
              send("textDocument/didChange", { textDocument: { uri, version: i + 1 }, contentChanges: [{ range: { start: at, end: at }, text }] });
            });
            return [before, refusal, await messages(), seen.jobs];
            """, text='rules "Club"\nuse "base"\nprocedure p() = r\n')
        self.assertIn('"r"', before[0])
        self.assertIn("broke down", refusal["error"]["message"])
        self.assertEqual([message for message in after if '"r' in message and "never" not in message], [])
        self.assertEqual(jobs, 5, "two greetings, the document, three edits as one, and the last question")
