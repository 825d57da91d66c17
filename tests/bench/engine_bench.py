"""The browser's engine in Chromium, against the native program."""

import json
import sys
from typing import Any

from measure import EXAMPLES, RAMROD, ROOT, Bench, ramrod

sys.path.append(str(ROOT / "tests" / "cli"))
from browser import Browser

SCRIPTS = [RAMROD.parent / "web" / "engine.js", RAMROD.parent / "wasm32" / "client.js", ROOT / "tests" / "engine" / "page.js"]
GAMES = 2_000
EDITS = 1_000


def in_page(bench: Bench, script: str) -> Any:
    page = bench.folder / "engine.html"
    page.write_text("<!DOCTYPE html>" + "".join(f'<script src="{path.as_uri()}"></script>' for path in SCRIPTS))
    browser = Browser()
    try:
        browser.open(page)
        return browser.evaluate(f"(async () => {{{script}}})()")
    finally:
        browser.close()


def run(bench: Bench) -> None:
    request = {"rules": {"path": "/ramrod/examples/lundys-lane.rules"}, "games": {"count": GAMES, "seed": 1, "jobs": 1},
               "formats": ["json"]}
    seconds, memory = in_page(bench, f"""
        const started = performance.now();
        const result = await engine.simulate({json.dumps(request)});
        if (result.status !== "done") throw new Error(result.report);
        return [(performance.now() - started) / 1000, seen.sizes[0]];""")
    native, = bench.seconds(ramrod("sim", EXAMPLES / "lundys-lane.rules", "--games", GAMES, "--jobs", 1))
    bench.report("sim of lundys-lane on one worker, against native", native / seconds, "times", at_least=0.4)
    bench.report("that worker's WebAssembly memory", memory / 1e6, "MB", at_most=200)

    early, late = in_page(bench, f"""
        const duel = (await engine.shippedFiles())["/ramrod/rules/duel.rules"], sizes = [];
        for (let edit = 1; edit <= {EDITS}; edit++) {{
          const files = {{ "a.rules": `${{duel}}\\nprocedure edited() = ${{edit}}` }};
          const result = await engine.run("odds", {{ rules: {{ path: "a.rules" }}, procedure: "edited" }}, {{ files }});
          if (result.status !== "done") throw new Error(result.report);
          sizes.push(seen.sizes[0]);
        }}
        return [sizes[{EDITS // 10}], sizes.at(-1)];""")
    bench.report("memory after 1,000 edits, against 100", late / early, "times", at_most=1.1)
