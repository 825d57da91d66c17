// Two people share a phone, and neither sees the other's secrets.
import assert from "node:assert/strict";
import { button, goToScreen, openFiles, PHONE, see, workshopTest } from "../harness.mjs";
import { idle, question } from "../play-harness.mjs";

const AMBUSH = `scenario "Ambush"
board: 24" x 12"
turns: 2
secret deck orders { Rally x 4 }
unit { secret strength: 2 }
side Column { unit Van { at: (2", 6"), strength: 5 } }
side Partisans { secret unit Band { at: (20", 6"), strength: 7 } }

procedure march(troops: unit) {
  choose spot for troops from moves(troops, 4") { troops.at = spot }
}

each turn {
  deal(orders, Partisans)
  for troops in units { march(troops) }
}
`;

const counters = (page) => page.locator(".play-counter").evaluateAll((all) => all.map(({ dataset }) => dataset.name));

async function takeOver(page, side) {
  await see(page, `Pass the device to ${side}`);
  assert.deepEqual(await counters(page), []);
  await button(page, "Show the table").click();
  await idle(page);
}

async function everyTab(page) {
  const texts = [];
  for (const name of ["Report", "Forces", /^Turn/]) {
    await page.getByRole("tab", { name }).click();
    if (name === "Report") await page.getByText("All that happened").last().click();
    texts.push(await page.locator(".play-table").innerText());
  }
  return texts.join("\n");
}

workshopTest("secrets stay hidden while the device is passed", PHONE, async (page) => {
  await openFiles(page, { "ambush.rules": AMBUSH });
  await goToScreen(page, "Play");
  await page.getByLabel("Partisans").selectOption("human");
  await button(page, "Begin").click();

  await takeOver(page, "Column");
  await question(page).locator(".advised").click();
  await takeOver(page, "Partisans");
  assert.deepEqual(await counters(page), ["Van", "Band"]);
  const own = await everyTab(page);
  for (const secret of [/strength 7/, /Hand of orders: Rally/, /orders card \[Rally\]/]) assert.match(own, secret);
  assert.doesNotMatch(own, /strength 5/);
  await question(page).locator(".advised").click();

  await takeOver(page, "Column");
  assert.deepEqual(await counters(page), ["Van"]);
  const other = await everyTab(page);
  for (const known of [/strength 5/, /Band hidden/, /Hand of orders: 2 unseen/]) assert.match(other, known);
  assert.doesNotMatch(other, /strength 7|Rally|Band moves|Band: march/);
});
