// Plays at the table as a person would, and holds the page's game against the native program's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { button, choose, downloaded, goToScreen, openGame, RAMROD } from "./harness.mjs";

export const folder = mkdtempSync(join(tmpdir(), "ramrod-play-"));
after(() => rmSync(folder, { recursive: true }));

export const ramrod = (words, input = "") => execFileSync(RAMROD, words, { encoding: "utf8", input, cwd: folder });
export const idle = (page) => page.locator(".play-table[data-busy=false]").waitFor();
export const question = (page) => page.getByRole("region", { name: "The question" });
export const counter = (page, name) =>
  page.locator(`.play-counter[data-name="${name}"]:not(.ghost) .play-halo`).first();
export const savedRecord = async (page) =>
  (await downloaded(page, () => choose(page, "Game", "Save as a file"))).bytes.toString();
export const skipsComputer = (context) =>
  context.addInitScript(() => location.protocol === "about:" || localStorage.setItem("ramrod.play.skips", "yes"));

export async function sitDown(page, title) {
  await openGame(page, title);
  await goToScreen(page, "Play");
  await button(page, "Begin").waitFor();
}

export async function begin(page) {
  await button(page, "Begin").click();
  await idle(page);
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Presses the button that the tactics advise, until the game ends or that turn starts. It gives how many it pressed. */
export function playOn(page, stopsAt = Number.POSITIVE_INFINITY) {
  return page.evaluate(async (lastTurn) => {
    const find = (selector) => document.querySelector(selector);
    for (let entries = 0; ; entries++) {
      do await new Promise((wake) => setTimeout(wake));
      while (!find(".play-table[data-busy=false]"));
      const next =
        find(".play-question .advised") ??
        [...document.querySelectorAll(".play-question button")].find((one) => /for me$/.test(one.textContent));
      if (!next || Number(/\d+/.exec(find(".play-bar [role=tab]").textContent)) >= lastTurn) return entries;
      next.click();
    }
  }, stopsAt);
}

/** Every counter must stand where the native program's replay puts its unit. It gives that replay. */
export async function expectNativeReplay(page) {
  writeFileSync(join(folder, "saved.game"), await savedRecord(page));
  const replay = JSON.parse(ramrod(["replay", "saved.game", "--json"]));
  const shown = await page
    .locator(".play-counter")
    .evaluateAll((all) => all.map(({ dataset }) => `${dataset.name} ${dataset.pose}`));
  const standing = replay.units.filter(({ presence, x }) => presence === "in play" && x !== null);
  assert.ok(standing.length > 0);
  assert.deepEqual(shown.sort(), standing.map(({ unit, x, y, facing }) => `${unit} ${x} ${y} ${facing}`).sort());
  return replay;
}

/** Nothing reaches past the screen's side, and every control is big enough for a thumb. */
export async function expectToSuitThumbs(page) {
  const misfits = await page.locator(".play :is(button, select, .input)").evaluateAll((all) =>
    all.flatMap((control) => {
      const { width, height, left, right } = control.getBoundingClientRect();
      const fits = width === 0 || (width >= 43.5 && height >= 43.5 && left >= 0 && right <= innerWidth);
      return fits ? [] : [control.outerHTML];
    }),
  );
  assert.deepEqual(misfits, []);
}

/** Into the dialog "Open a game". */
export function openRecord(page, record) {
  return page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "sent.game", mimeType: "text/plain", buffer: Buffer.from(record) });
}

export async function dragByFinger(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  await touch("touchEnd");
  await screen.detach();
}
