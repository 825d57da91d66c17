// Times the workshop by the page's own clock. Given its address and a number of rounds, it prints three medians in
// milliseconds: from opening it to the duel's odds, and from an edit in Lundy's Lane to its messages and to its odds.
import { createRequire } from "node:module";

const [address, rounds] = [process.argv[2], Number(process.argv[3])];
const { chromium } = createRequire(new URL("../../compiler/web/package.json", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

/** Runs in the page, so that no wait includes Playwright's own. */
function addHelpers() {
  window.textOf = (selector) => document.querySelector(selector)?.textContent;
  window.named = (selector, name) => [...document.querySelectorAll(selector)].find((one) => one.textContent === name);
  window.until = (find) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(look);
      function look() {
        const found = find();
        if (!found) return;
        watcher.disconnect();
        resolve(found);
      }
      watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });
  window.openGame = async (title) => (await until(() => named("button", title))).click();
  window.odds = () => textOf("[aria-label=Answer][aria-busy=false] .stack:not(.stale) table");
  /** Types over the end of the text, and gives how long it then takes for the test to pass. */
  window.afterEdit = async (from, insert, isShown) => {
    const { view } = document.querySelector(".cm-content").cmTile;
    await new Promise((wake) => setTimeout(wake, 500));
    const started = performance.now();
    view.dispatch({ changes: { from, to: view.state.doc.length, insert }, userEvent: "input.type" });
    await until(isShown);
    return performance.now() - started;
  };
}

/** Each has empty storage and caches, as on a first visit. */
async function inNewPage(work, argument) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 850 } });
  await page.addInitScript(addHelpers);
  await page.goto(address, { waitUntil: "commit" });
  const answer = await page.evaluate(work, argument);
  await page.close();
  return answer;
}

async function untilDuelsOdds() {
  await openGame("Weehawken");
  (await until(() => named("nav a", "Odds"))).click();
  await until(odds);
  return performance.now();
}

async function followEdits(count) {
  await openGame("Lundy's Lane");
  await until(() => textOf(".findings [role=status]") === "No mistakes");
  const end = document.querySelector(".cm-content").cmTile.view.state.doc.length;
  const waits = { messages: [], odds: [] };
  for (let edit = 0; edit <= count; edit++) {
    const isListed = () => textOf(".findings .messages")?.includes(`unknown${edit}`);
    waits.messages.push(await afterEdit(end, `\nprocedure edited() = unknown${edit}`, isListed));
  }
  await afterEdit(end, "", () => textOf(".findings [role=status]") === "No mistakes");
  named("[role=tab]", "Odds").click();
  await until(odds);
  const procedure = document.querySelector("[aria-label=Question] select");
  procedure.value = "shoot";
  procedure.dispatchEvent(new Event("change", { bubbles: true }));
  await until(() => textOf("[aria-label=Answer] h2") === "Shoot" && odds());
  for (let edit = 0; edit <= count; edit++) {
    const isApplied = () => odds() && textOf(".odds-modifiers")?.includes(`Edit ${edit}`);
    waits.odds.push(await afterEdit(end, `\nrule "Edit ${edit}" { modify volley.fire +${edit + 1} }`, isApplied));
  }
  return waits;
}

/** The first round is thrown away. */
const median = ([, ...waits]) => waits.sort((one, other) => one - other)[waits.length >> 1];

try {
  const openings = [];
  while (openings.length <= rounds) openings.push(await inNewPage(untilDuelsOdds));
  const { messages, odds } = await inNewPage(followEdits, rounds);
  console.log(JSON.stringify([openings, messages, odds].map(median)));
} finally {
  await browser.close();
}
