// Times taps on a playable page, from the finger's lifting to the next paint, as the browser counts it. It prints medians.
import { createRequire } from "node:module";

const TAPS = 9;
const { chromium } = createRequire(new URL("../../compiler/web/package.json", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

async function sitDown(players) {
  const page = await browser.newPage({ viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true });
  await page.goto(process.argv[2]);
  for (const [side, player] of players.entries()) await page.locator("select").nth(side).selectOption(player);
  await page.getByRole("button", { name: "Begin" }).click();
  await page.locator(".play-counter").first().waitFor();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(() => {
    const note = (list) => window.waits.push(...list.getEntries().filter((event) => event.interactionId).map((event) => event.duration));
    window.waits = [];
    new PerformanceObserver(note).observe({ type: "event", durationThreshold: 16 });
  });
  return page;
}

/** The browser does not tell of a wait under 16 ms, so that is the least. */
async function medianWait(page, target) {
  const waits = [];
  for (let tap = 0; tap < TAPS; tap++) {
    const { x, y, width, height } = await target(tap).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.waitForTimeout(700);
    waits.push(await page.evaluate(() => Math.max(16, ...window.waits.splice(0))));
  }
  return waits.sort((one, other) => one - other)[TAPS >> 1];
}

try {
  const times = {};
  let page = await sitDown(["human", "human"]);
  const unit = (tap) => page.locator(".play-halo").nth(tap % 4);
  times["a tap on an answer"] = await medianWait(page, () => page.locator(".play-options button").first());
  times["a tap on the map"] = await medianWait(page, unit);
  await page.close();
  page = await sitDown(["search:4000", "search:4000"]);
  times["a tap while the computer thinks"] = await medianWait(page, unit);
  console.log(JSON.stringify(times));
} finally {
  await browser.close();
}
