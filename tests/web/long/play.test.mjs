// The longer games at the table, which `make test` leaves out: make web-test ONLY=long/play
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { button, choose, DESKTOP, downloaded, PHONE, ROOT, see, workshopTest } from "../harness.mjs";
import {
  begin,
  expectNativeReplay,
  expectToSuitThumbs,
  folder,
  idle,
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
