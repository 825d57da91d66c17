// A whole duel on a phone, begun by the native program and replayed by it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, choose, downloaded, PHONE, ROOT, saved, see, workshopTest } from "./harness.mjs";
import {
  counter,
  dragByFinger,
  expectNativeReplay,
  expectToSuitThumbs,
  folder,
  idle,
  middleOf,
  openRecord,
  playOn,
  question,
  ramrod,
  savedRecord,
  sitDown,
  skipsComputer,
} from "./play-harness.mjs";

workshopTest("Weehawken is played by touch, and kept", { ...PHONE, prepare: skipsComputer }, async (page) => {
  ramrod([
    "play",
    join(ROOT, "examples/weehawken.rules"),
    "--players",
    "human,tactics",
    "--seed",
    "3",
    "--record",
    "begun.game",
  ]);
  const begun = readFileSync(join(folder, "begun.game"), "utf8");
  await sitDown(page, "Weehawken");
  await expectToSuitThumbs(page);
  await button(page, "Open a game").click();
  await openRecord(page, begun);
  await idle(page);

  const burr = await middleOf(counter(page, "Burr"));
  await page.touchscreen.tap(burr.x, burr.y);
  await see(page, "Sees no enemy.");
  await button(page, "Confirm").click();
  await see(page, "choose order for Burr");
  await question(page)
    .getByRole("button", { name: /^(Move|Run|Walk)/ })
    .first()
    .click();
  await page.locator(".play-places").waitFor();
  await dragByFinger(page, burr, { x: burr.x, y: burr.y - 150 });
  await see(page, /further than the unit can move/i);
  await expectToSuitThumbs(page);
  const before = await savedRecord(page);
  await dragByFinger(page, burr, { x: burr.x, y: burr.y - 20 });
  await page.locator(`.play-counter[data-name=Burr]:not(.ghost, [data-pose^="457200 25400 "])`).waitFor();
  await idle(page);
  await button(page, "Undo").click();
  await page.locator(".play-places").waitFor();
  assert.equal(await savedRecord(page), before);

  await saved(page);
  await page.reload();
  await idle(page);
  await button(page, "Game").click();
  await page.getByRole("menuitem", { name: "Open a game" }).click();
  await openRecord(page, before.replace(/^(\w{4}) turn 1$/m, "$1 turn 2"));
  await see(page, "That game was not opened.");
  assert.equal(await savedRecord(page), before);
  await button(page, "Dismiss").click();

  await playOn(page);
  const { result, report } = await expectNativeReplay(page);
  assert.notEqual(result, null);
  assert.equal(await page.locator(".play-ending").textContent(), report.findLast(({ kind }) => kind === "end").text);
  ramrod(["replay", "saved.game", "-o", "left.csv"]);
  const survivors = await downloaded(page, () => choose(page, "Game", "Save the survivors"));
  assert.equal(survivors.bytes.toString(), readFileSync(join(folder, "left.csv"), "utf8"));
});
