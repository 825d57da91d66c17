// The Playtest screen.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  button,
  downloaded,
  goToScreen,
  openFiles,
  openGame,
  PHONE,
  RAMROD,
  ROOT,
  replaceText,
  see,
  workshopTest,
} from "./harness.mjs";
import { field, framed, rowsOf, saveAs, TOSS } from "./screens.mjs";

const native = (command, ...rest) =>
  execFileSync(RAMROD, [command, join(ROOT, "examples/weehawken.rules"), ...rest], { encoding: "utf8" });
const firstShare = (row) => Number(/([\d.]+)%/.exec(row)[1]);

workshopTest("the games are the command line's, and a stop keeps those that ended", { hosted: true }, async (page) => {
  await openGame(page, "Weehawken");
  await goToScreen(page, "Playtest");
  await see(page, "Weehawken: 1,000 games");
  await field(page, "How many").selectOption("100");
  await field(page, "Who plays Burr").selectOption("random");
  await button(page, "Play the games").click();
  await see(page, "Weehawken: 100 games");
  const players = ["--players", "random,tactics", "--seed", "1"];
  const { bytes } = await downloaded(page, () => saveAs(page, /CSV/));
  assert.equal(bytes.toString(), native("sim", "--games", "100", "--csv", ...players));

  await field(page, "Game number").fill("37");
  await page.keyboard.press("Enter");
  await framed(page, "Game 37").getByRole("button", { name: "Play" }).waitFor();
  const replay = (await downloaded(page, () => button(page, "Save the replay").click())).bytes.toString();
  const folder = await mkdtemp(join(tmpdir(), "ramrod-"));
  native("play", "--game", "37", "-o", join(folder, "game.html"), ...players);
  const expected = await readFile(join(folder, "game.html"), "utf8");
  await rm(folder, { recursive: true });
  assert.equal(replay, expected);

  await field(page, "How many").selectOption("1000000");
  await button(page, "Play the games").click();
  await see(page, /^Played [\d,]{3,} of 1,000,000 games/);
  await button(page, "Stop").click();
  await see(page, "Stopped early");
  assert.match(await page.getByRole("heading", { name: /^Weehawken:/ }).innerText(), /: \d{1,3}(,\d{3})? games?$/);
});

workshopTest("a sweep finds the even setting, and a game that never ends is told", PHONE, async (page) => {
  await openFiles(page, {
    "toss.rules": `${TOSS}plan "Stand" for Red { all: hold }\nplan "Rush" for Red { all: attack Blue }\n`,
  });
  await goToScreen(page, "Playtest");
  await see(page, "Toss: 1,000 games");
  // One in three, give or take three standard errors of 1.5.
  assert.ok(Math.abs(firstShare((await rowsOf(page, "Who wins"))[0]) - 33.3) < 4.5);

  await field(page, "Plan for Red").selectOption("Rush");
  await button(page, "Try a setting at several values").click();
  await field(page, "Values").fill("1, 4, 7");
  await page.keyboard.press("Enter");
  await see(page, "Needed 4 (1,000 games)");
  const [always, even, never] = await rowsOf(page, "Who wins at each value");
  assert.deepEqual([always, never], ["1 100.0% 0.0%", "7 0.0% 100.0%"]);
  assert.match(even, /^4 most even/);
  assert.ok(Math.abs(firstShare(even) - 50) < 4.8);
  await see(page.getByRole("table", { name: "Who wins", exact: true }), "Rush");

  await goToScreen(page, "Write");
  await replaceText(page, "roll stone = d6", "while needed > 0 { David.pace = 5in }\n  roll stone = d6");
  await goToScreen(page, "Playtest");
  await button(page, "Play them again").click();
  await see(page, "The games could not be played");
});
