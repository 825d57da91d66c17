// The longer games at the table, which `make test` leaves out: make web-test ONLY=long/play
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { button, choose, DESKTOP, downloaded, PHONE, ROOT, see, workshopTest } from "../harness.mjs";
import {
  begin,
  counter,
  expectNativeReplay,
  expectToSuitThumbs,
  folder,
  idle,
  middleOf,
  playOn,
  question,
  ramrod,
  savedRecord,
  sitDown,
  skipsComputer,
} from "../play-harness.mjs";

async function openPlayable(page, example) {
  ramrod(["print", join(ROOT, `examples/${example}.rules`), "--playable", "-o", `${example}.html`]);
  await page.goto(pathToFileURL(join(folder, `${example}.html`)).href);
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: { ...PHONE, colorScheme: "dark" } })) {
  for (const [example, stopsAt] of [["weehawken"], ["awi-grid"], ["lundys-lane", 3]]) {
    workshopTest(`${example} on a ${size}`, { ...device, prepare: skipsComputer }, async (page) => {
      await openPlayable(page, example);
      await begin(page);
      await playOn(page, 2);
      if (device.hasTouch) await expectToSuitThumbs(page);
      await playOn(page, stopsAt);
      const { result, turn } = await expectNativeReplay(page);
      if (stopsAt) assert.equal(turn, stopsAt);
      else assert.notEqual(result, null);
    });
  }
}

workshopTest(
  "the workshop's playable page outlasts full storage, and sends its game as a link",
  {},
  async (page, { address }) => {
    await sitDown(page, "Weehawken");
    const { name, bytes } = await downloaded(page, () => button(page, "Save as a playable page").click());
    writeFileSync(join(folder, name), bytes);
    await page.goto(pathToFileURL(join(folder, name)).href);
    await button(page, "The sheets").click();
    await page.frameLocator("iframe").getByText("Hamilton").first().waitFor();
    await button(page, "Close").click();
    await button(page, "Notices").click();
    await see(page, "preact");
    await button(page, "Close").click();
    await page.getByLabel("Hamilton's party").selectOption("human");
    await page.getByLabel("Cover the table").check();
    await button(page, "Begin").click();
    await see(page, "Pass the device to");
    assert.equal(await page.locator(".play-counter").count(), 0);
    await button(page, "Show the table").click();
    await idle(page);

    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(`${key}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await question(page).locator(".advised").first().click();
    await see(page, "This browser's storage is full");
    const record = await savedRecord(page);
    assert.match(record, /choose .*model/);

    await choose(page, "Game", "Send as a link");
    const link = await page.getByLabel("The link", { exact: true }).inputValue();
    await page.evaluate(() => localStorage.clear());
    const opponent = await page.context().newPage();
    await opponent.goto(address + new URL(link).hash);
    await idle(opponent);
    assert.equal(await savedRecord(opponent), record);
  },
);

workshopTest("Lundy's Lane is umpired by orders, totals and a correction", PHONE, async (page) => {
  await openPlayable(page, "lundys-lane");
  await button(page, /^Umpire a real table/).click();
  await begin(page);
  await see(page, "Tap the total.");
  await expectToSuitThumbs(page);
  await button(page, "7").click();
  await idle(page);

  await page.getByRole("tab", { name: "Forces" }).click();
  await button(page, "Order 2nd (Light) Brigade").click();
  await page.getByLabel("For this turn").selectOption("");
  await page.getByLabel("How far").fill("2");
  await page.getByLabel("Which way").selectOption("south");
  await button(page, "Give the order").click();
  await button(page, /Glengarry Light Infantry/).click();
  await button(page, "Correct Glengarry Light Infantry").click();
  await page.getByLabel("What to correct").selectOption("figures");
  await page.getByLabel("It should be").fill("many");
  await button(page, "Correct").click();
  await page
    .getByRole("dialog")
    .getByText(/is not a value/)
    .waitFor();
  await page.getByLabel("It should be").fill("31");
  await button(page, "Correct").click();
  await page.locator(".play-unit .changed", { hasText: "31" }).waitFor();
  await expectToSuitThumbs(page);

  await page.getByRole("tab", { name: /^Turn/ }).click();
  for (await idle(page); await page.getByRole("tab", { name: /^Turn 1\// }).isVisible(); await idle(page))
    await button(page, /^(The rest hold|Roll for me)$/).click();
  const { units } = await expectNativeReplay(page);
  assert.match(await savedRecord(page), /figures.*31/);
  const { x, y } = units.find(({ unit }) => unit === "Glengarry Light Infantry");
  assert.deepEqual([x / 25400, y / 25400], [14, 29 - 2]);
});

workshopTest(
  "the quick resolver shows the odds, and its roster is kept",
  { ...PHONE, colorScheme: "dark" },
  async (page) => {
    await openPlayable(page, "weehawken");
    await button(page, /^Quick resolver/).click();
    await begin(page);
    await page.getByLabel("What happens").selectOption("shoot");
    await button(page, "B1 Burr").click();
    await expectToSuitThumbs(page);
    await button(page, "H1 Hamilton").click();
    await page.getByLabel("Range").fill("2");
    await see(page, /\d%/);
    await expectToSuitThumbs(page);
    await button(page.getByRole("group", { name: "Target: its conditions" }), "In cover").click();
    await see(page, "-1 Target in cover");
    await button(page, "Resolve").click();
    await question(page).waitFor();
    for (; await question(page).isVisible(); await idle(page)) await question(page).getByRole("button").first().click();
    await page.reload();
    await page.getByRole("tab", { name: "Forces" }).click();
    await button(page, /^B1 Burr.*not loaded/).waitFor();
  },
);

workshopTest("the map takes keys and a mouse, and the computer is watched", {}, async (page) => {
  await openPlayable(page, "weehawken");
  ramrod([
    "play",
    join(ROOT, "examples/weehawken.rules"),
    "--players",
    "human,tactics",
    "--seed",
    "3",
    "--record",
    "keys.game",
  ]);
  await button(page, "Open a game").click();
  await page.locator("dialog input[type=file]").setInputFiles(join(folder, "keys.game"));
  await idle(page);
  await button(page, "Ruler").click();
  const [from, to] = [await middleOf(counter(page, "Burr's aide 1")), await middleOf(counter(page, "Burr's aide 2"))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await see(page, '8.0"');
  await button(page, "Ruler").click();

  await question(page)
    .getByRole("button", { name: /^Burr \[/ })
    .click();
  await button(page, "Move and cover").click();
  await page.locator(".play-places").waitFor();
  await page.getByRole("application").press("+");
  await page.keyboard.press("Shift+ArrowUp");
  await button(page, "Confirm").waitFor();
  // One move is shown for less than a second, so it is looked for in every frame.
  const watched = page.waitForFunction(() =>
    document.querySelector(".play").textContent.includes("The computer is playing"),
  );
  await page.keyboard.press("Enter");
  await watched;
  await idle(page);
  const burr = (await expectNativeReplay(page)).units.find(({ unit }) => unit === "Burr");
  assert.ok(burr.x === 18 * 25400 && burr.y > 25400);
});
